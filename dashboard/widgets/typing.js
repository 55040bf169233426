// This is prepended to each script that handles keys. `isTyping` says whether a key press belongs
// to the focused control, and so is not a shortcut.
if (!window.standpatFocus) {
  const focus = (window.standpatFocus = { byTab: false });
  const onKey = ({ key }) => {
    if (["Tab", "Enter", "Escape"].includes(key)) focus.byTab = key === "Tab";
  };
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", () => (focus.byTab = false), true);
}

function isTyping(event) {
  const [target] = event.composedPath();
  // A dropdown keeps the focus after a choice. Only someone who tabs to it means to type in it.
  if (target.matches?.("[role=combobox][aria-expanded=false]")) return window.standpatFocus.byTab;
  const controls = "input, textarea, [role=spinbutton], [role=listbox], [role=menu], [role=dialog]";
  return Boolean(target.closest?.(controls));
}
