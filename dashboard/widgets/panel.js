// The first click of a double click can remove its row, and the second then lands on the next row.
function repeats(panel, click, pick) {
  const last = panel.lastPick;
  panel.lastPick = { pick, x: click.clientX, y: click.clientY, at: click.timeStamp };
  if (!last || !click.detail) return false;
  const inPlace = Math.hypot(click.clientX - last.x, click.clientY - last.y) < 5;
  return click.detail > 1 || (inPlace && pick !== last.pick && click.timeStamp - last.at < 600);
}

const main = () => document.querySelector("[data-testid=stMain]");

// Streamlit scrolls an inner element, whose position the browser does not restore on Back.
if (!window.scrolledTo) {
  window.scrolledTo = new Map();
  addEventListener("popstate", (event) => {
    const address = location.href;
    const top = event.isTrusted && window.scrolledTo.get(address);
    if (!top) return;
    // The page loads in parts, so the position is held for three seconds or until the user acts.
    const holding = setInterval(() => location.href === address && main().scrollTo(0, top), 50);
    const release = () => clearInterval(holding);
    setTimeout(release, 3000);
    for (const kind of ["wheel", "touchstart", "keydown", "mousedown"]) {
      addEventListener(kind, release, { once: true });
    }
  });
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
      window.scrolledTo.set(location.href, main().scrollTop);
      // Streamlit treats this like the browser's Forward button, and changes page without a reload.
      history.pushState({}, "", target.href);
      dispatchEvent(new PopStateEvent("popstate"));
      main().scrollTo(0, 0);
    }
  };
  if (fresh) panel.querySelector("a[data-follow]")?.click();
}
