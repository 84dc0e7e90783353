// Ties a kernel's life to its page's.

const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
// Of several cookies with one name, the server reads the last.
const xsrf = () => [...document.cookie.matchAll(/(?:^|; )_xsrf=([^;]*)/g)].pop()?.[1];

// Voila calls these while it starts; this page has nothing to do then.
window.voila_heartbeat = window.voila_finish = () => {};

// Voila ends the kernel on beforeunload, which fires for a download but not on an iPad.
// pagehide fires just when the page goes.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
addEventListener("pagehide", () => {
  navigator.sendBeacon(`${config.baseUrl}voila/api/shutdown/${config.kernelId}`, new URLSearchParams({ _xsrf: xsrf() }));
});

// Back may restore a page from the browser's memory, but its kernel has ended.
addEventListener("pageshow", (event) => event.persisted && location.reload());
