// Gets a note's text to the server before the user leaves it.
export default function ({ setStateValue }) {
  const keyOf = (field) =>
    field.closest?.("[class*=st-key-noted-]")?.className.match(/st-key-(noted-\S+)/)[1];

  // A text area sends its text only when it loses the focus, or on Ctrl+Enter.
  document.oninput = ({ target }) => {
    if (!keyOf(target) || !target.matches("textarea, [type=text]:not([role=combobox])")) return;
    const press = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    clearTimeout(target.pause);
    target.pause = setTimeout(() => target.dispatchEvent(press), 400);
    target.edited = true;
  };

  // On a change of page, Streamlit drops the old page's inputs, but still sends this component's.
  let left;
  const carry = (field) => {
    if (!field?.edited || !field.isConnected) return;
    setStateValue("left", [keyOf(field), field.value, Date.now()]);
    field.edited = false;
  };
  // Within the page the field sends its own text, and a second message could displace the click's.
  const leave = ({ target, relatedTarget }) => {
    if (target.edited) left = target;
    if (!relatedTarget?.closest("[data-testid=stMain]")) carry(target);
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("focusout", leave, options);
  addEventListener("popstate", () => [left, document.activeElement].forEach(carry), options);
  return () => listening.abort();
}
