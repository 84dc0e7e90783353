// Voila calls these while it starts; this page has nothing to do then.
window.voila_heartbeat = window.voila_finish = () => {};

// Voila ends the kernel on beforeunload, which fires for a download but not on an iPad.
// pagehide fires just when the page goes.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation());
addEventListener("pagehide", () => {
  const config = document.getElementById("jupyter-config-data");
  if (!config) return;
  const { baseUrl, kernelId } = JSON.parse(config.textContent);
  // Of several cookies with one name, the server reads the last.
  const _xsrf = [...document.cookie.matchAll(/(?:^|; )_xsrf=([^;]*)/g)].pop()?.[1];
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, new URLSearchParams({ _xsrf }));
});

// Back may restore a page from the browser's memory, but its kernel has ended.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A cookie has taken over from the token, which must not be projected or copied with the address.
{
  const address = new URL(location.href);
  if (address.searchParams.has("token")) {
    address.searchParams.delete("token");
    history.replaceState(history.state, "", address);
  }
}
