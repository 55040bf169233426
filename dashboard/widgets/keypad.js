// Buttons that also answer to their keys. Every key so far is sent each time, because Streamlit
// merges what arrives while it is busy.
export default function ({ data, parentElement, setStateValue }) {
  const pad = parentElement.querySelector("#panel");
  const focused = pad.contains(parentElement.activeElement);
  if (pad.shown !== data.html) pad.innerHTML = pad.shown = data.html;
  if (focused && !pad.contains(parentElement.activeElement)) pad.querySelector("button")?.focus();
  pad.run ??= `${Math.random()}`;
  pad.keys ??= [];
  const press = (key) => {
    pad.keys.push([key, data.turn]);
    setStateValue("pressed", [pad.run, [...pad.keys]]);
  };
  pad.onclick = (click) => {
    const button = click.target.closest("[data-key]");
    if (!button) return;
    press(button.dataset.key);
    // Drop the focus after a mouse click, so that Enter does not press this button again.
    if (click.detail) button.blur();
  };
  const onKey = (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const [target] = event.composedPath();
    const elsewhere = isTyping(event);
    const pressesAButton = key === "Enter" && target.closest?.("button, a, summary");
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!pad.isConnected || !data.keys.includes(key) || elsewhere || pressesAButton || modified) return;
    // Streamlit must not get the key, since its shortcuts r and c rerun and clear the cache.
    event.stopImmediatePropagation();
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) press(key);
  };
  for (const type of ["keydown", "keypress", "keyup"]) {
    removeEventListener(type, window.standpatKeys, true);
    addEventListener(type, onKey, true);
  }
  window.standpatKeys = onKey;
}
