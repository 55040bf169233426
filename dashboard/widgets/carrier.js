// Keeps what is typed in the tab's storage until the server has it, so that no way of leaving a
// box can lose it. carrier.py says how the two sides work together.
const RECEIPT = "standpat-receipt";
const PAUSE_MS = 400;
const WATCH_MS = 100;
const RESEND_MS = 1000;

const keyOf = (box) =>
  box.closest?.("[class*=st-key-carried-]")?.className.match(/st-key-(carried-\S+)/)[1];

export default function ({ data, parentElement, setStateValue }) {
  if (!data.store) {
    dispatchEvent(new CustomEvent(RECEIPT, { detail: data.received }));
    return;
  }
  // This function runs again whenever `data` changes, so the element holds what must outlast it.
  const kept = (parentElement.carrier ??= { boxes: {}, sentAt: 0 });
  const waiting = JSON.parse(sessionStorage.getItem(data.store) ?? "{}");
  const remember = () => sessionStorage.setItem(data.store, JSON.stringify(waiting));

  const forget = (received) => {
    for (const [key, text] of Object.entries(received)) {
      if (waiting[key] === text) delete waiting[key];
    }
    remember();
  };
  const send = (texts) => {
    kept.sentAt = Date.now();
    kept.awaited = true;
    setStateValue("batch", { sent_at: kept.sentAt, texts });
  };
  const sendWhatWasLeft = () => {
    const left = Object.entries(waiting).filter(([key]) => !kept.boxes[key]?.isConnected);
    // Streamlit drops a message that another one overtakes, so it is repeated until it is answered.
    const isDue = kept.awaited ? Date.now() - kept.sentAt > RESEND_MS : left.length;
    if (isDue) send(Object.fromEntries(left));
  };
  const noteTyping = ({ target: box }) => {
    const key = keyOf(box);
    if (!key || !box.matches("textarea, [type=text]:not([role=combobox])")) return;
    kept.boxes[key] = box;
    waiting[key] = box.value;
    remember();
    // A box sends its own text on Ctrl+Enter. In a form, that would submit it.
    if (box.closest("[data-testid=stForm]")) return;
    const press = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    clearTimeout(box.pause);
    box.pause = setTimeout(() => box.dispatchEvent(press), PAUSE_MS);
  };
  // Sends the text along with a change of page, so that it is stored before the next page is drawn.
  // "popstate" would be too late, as Streamlit handles it first. In a browser with no "navigate"
  // event, the timer sends the text a moment later.
  const sendEverything = ({ navigationType }) => {
    const leaves = navigationType === "push" || navigationType === "traverse";
    if (leaves && Object.keys(waiting).length) send({ ...waiting });
  };

  if (kept.awaited && data.batch?.sent_at === kept.sentAt) {
    kept.awaited = false;
    forget(data.batch.texts);
  }
  kept.stop?.();
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("input", noteTyping, { signal });
  addEventListener(RECEIPT, ({ detail }) => forget(detail), { signal });
  window.navigation?.addEventListener("navigate", sendEverything, { signal });
  const watch = setInterval(sendWhatWasLeft, WATCH_MS);
  kept.stop = () => {
    listening.abort();
    clearInterval(watch);
  };
  return kept.stop;
}
