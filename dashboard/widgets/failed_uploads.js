// Tells the page which files of the latest drop never reached it. Streamlit only marks them in the
// upload box, and that box is replaced as soon as the other files of the drop have arrived.
export default function ({ setStateValue }) {
  const zone = ".st-key-drop-zone";
  const watch = (window.standpatUploads ??= { failed: [], seen: new WeakSet() });
  watch.tell = () => setStateValue("failed", [Date.now(), [...watch.failed]]);
  if (watch.observer) return;
  const onDrop = (event) => {
    if (!event.target.closest?.(zone) || !watch.failed.length) return;
    watch.failed = [];
    watch.tell();
  };
  addEventListener("drop", onDrop, true);
  addEventListener("change", onDrop, true);
  watch.observer = new MutationObserver(() => {
    const chips = document.querySelectorAll(`${zone} [data-testid=stFileChip][aria-invalid=true]`);
    const fresh = [...chips].filter((chip) => !watch.seen.has(chip));
    for (const chip of fresh) {
      watch.seen.add(chip);
      // The label is the file's name and size.
      const name = chip.getAttribute("aria-label").replace(/, [^,]*$/, "");
      watch.failed.push([name, chip.querySelector("[role=alert]").textContent.includes("smaller")]);
    }
    if (fresh.length) watch.tell();
  });
  watch.observer.observe(document.body, { childList: true, subtree: true });
}
