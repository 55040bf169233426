// Keeps a text in the tab's storage, and sends it to the new session that a reload starts.
export default function ({ data, setStateValue }) {
  const kept = JSON.parse(sessionStorage.getItem(data.name));
  if (kept?.text && kept.visit !== data.visit && !data.restored) {
    setStateValue("kept", kept.text);
  } else {
    sessionStorage.setItem(data.name, JSON.stringify({ visit: data.visit, text: data.text }));
  }
}
