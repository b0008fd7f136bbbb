// The socket only says that something changed. The server draws the panel, in the viewer's language.
const panel = document.getElementById("live");
const offline = document.getElementById("offline");
const RETRY_MS = 1500;
// The server sends something every ten seconds, and a dead network closes no socket.
const SILENCE_MS = 25000;

function redraw() {
  panel.dispatchEvent(new Event("progressed"));
}

function follow() {
  const url = new URL(`${panel.dataset.socket}?after=${panel.dataset.after}`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  let watchdog = setTimeout(lost, SILENCE_MS);

  function lost() {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
    offline.hidden = false;
    setTimeout(follow, RETRY_MS);
  }

  socket.onclose = lost;
  socket.onmessage = (message) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE_MS);
    offline.hidden = true;
    const { events } = JSON.parse(message.data);
    if (!events) return;
    panel.dataset.after = events.at(-1)?.id ?? panel.dataset.after;
    redraw();
  };
}

// A question may be the last change for hours, so a failed redraw is tried again.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  panel.addEventListener(failure, () => setTimeout(redraw, RETRY_MS));
}
follow();
