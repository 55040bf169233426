// The replayer's buttons and arrow keys. They count here and send the frame that they have reached,
// because Streamlit merges clicks that arrive while it is busy.
export default function ({ data, parentElement, setStateValue }) {
  const row = parentElement.querySelector("#stepper");
  const last = data.steps.length - 1;
  row.querySelector("span").textContent = `${data.at + 1} of ${last + 1}`;
  const keepInTheAddress = () => {
    const address = new URL(location);
    if (address.searchParams.get("hand") !== data.hand) return;
    address.searchParams.set("step", data.steps[row.at]);
    history.replaceState(history.state, "", address);
  };
  const move = (by) => {
    row.at = Math.min(Math.max(row.at + by, 0), last);
    keepInTheAddress();
    setStateValue("reached", [data.jump, row.at]);
  };
  if (row.jump !== data.jump) {
    row.jump = data.jump;
    row.at = data.at;
    if (data.at || new URL(location).searchParams.has("step")) keepInTheAddress();
  }
  row.onclick = (click) => {
    const button = click.target.closest("button");
    if (button) move(Number(button.dataset.by));
  };
  // A dropdown keeps keys from bubbling, so they are caught on their way down.
  removeEventListener("keydown", window.standpatArrows, true);
  window.standpatArrows = (press) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
    const isOthers = isTyping(press) || press.altKey || press.ctrlKey || press.metaKey;
    if (by && row.isConnected && !isOthers) {
      press.preventDefault();
      move(by);
    }
  };
  addEventListener("keydown", window.standpatArrows, true);
}
