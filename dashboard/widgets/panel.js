// The first click of a double click can remove its row, and the second then lands on the next row.
function repeats(panel, click, pick) {
  const last = panel.lastPick;
  panel.lastPick = { pick, x: click.clientX, y: click.clientY, at: click.timeStamp };
  if (!last || !click.detail) return false;
  const inPlace = Math.hypot(click.clientX - last.x, click.clientY - last.y) < 5;
  return click.detail > 1 || (inPlace && pick !== last.pick && click.timeStamp - last.at < 600);
}

// Shows HTML that the server has escaped, and follows its links without loading the app again.
export default function ({ data, parentElement, setTriggerValue }) {
  const panel = parentElement.querySelector("#panel");
  const fresh = panel.shown !== data;
  if (fresh) panel.innerHTML = panel.shown = data;
  panel.onclick = (click) => {
    const opens = click.target.closest("[data-opens]")?.dataset.opens;
    for (const group of opens ? panel.querySelectorAll("details") : []) {
      group.open = group.dataset.name === opens;
      if (group.open) group.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }
    const row = click.target.closest("tr.opens");
    const target = click.target.closest("a, [data-pick]") ?? row?.querySelector("a, [data-pick]");
    if (target?.dataset.pick) {
      if (!repeats(panel, click, target.dataset.pick)) setTriggerValue("picked", target.dataset.pick);
    } else if (target && !(click.ctrlKey || click.metaKey || click.shiftKey)) {
      click.preventDefault();
      // To Streamlit this is the browser's Forward button.
      history.pushState({}, "", target.href);
      dispatchEvent(new PopStateEvent("popstate"));
      document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
    }
  };
  if (fresh) panel.querySelector("a[data-follow]")?.click();
}
