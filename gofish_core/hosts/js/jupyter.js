// Connects a page to its kernel, under Voila or in JupyterLab.

function render({ model, el }) {
  const { key, origin, binder } = model.get("settings");
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const inVoila = !config.treeUrl || location.pathname.includes("/voila/render/");
  const base = config.baseUrl ?? "/";
  const notebook = () => location.pathname.replace(/^.*?\/(tree|notebooks)\//, "");

  // Built from the path alone, so that it never holds a token.
  function address(link) {
    const page = inVoila ? location.pathname.slice(base.length) : `voila/render/${notebook()}`;
    const mark = new URLSearchParams({ [key]: link });
    if (binder) return `${binder}?urlpath=${encodeURIComponent(`${page}?${mark}`)}`;
    return `${location.origin}${base}${page}#${mark}`;
  }

  // In JupyterLab the address isn't ours to change.
  const slot = `gofish ${base} ${key} ${origin}`;
  const stored = {
    address,
    read: () => localStorage.getItem(slot) ?? "",
    write: (link) => localStorage.setItem(slot, link),
  };

  const root = el.appendChild(document.createElement("div"));
  root.dataset.lmSuppressShortcuts = true;
  const page = mount(root, {
    send: (message) => model.send(message),
    ownsPage: inVoila,
    bookmark: inVoila ? addressBookmark(key, address) : stored,
    lost: inVoila
      ? ["The game isn't answering. Your place is safe: reload to carry on from here.", "Reload", () => location.reload()]
      : ["The kernel isn't answering. Your place is safe: run this notebook's cells again to carry on from here."],
  });
  model.on("msg:custom", page.receive);

  // A plain link would reload all of JupyterLab; its command linker opens a tab instead.
  root.addEventListener("click", ({ target }) => {
    const link = !inVoila && target.closest("a[data-notebook]");
    if (!link) return;
    const path = decodeURIComponent(notebook()).replace(/[^/]*$/, link.getAttribute("href"));
    link.dataset.commandlinkerCommand = "docmanager:open";
    link.dataset.commandlinkerArgs = JSON.stringify({ path });
  });

  return () => {
    model.off("msg:custom", page.receive);
    page.unmount();
  };
}

export default { render };
