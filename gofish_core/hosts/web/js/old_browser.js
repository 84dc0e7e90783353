// In the oldest JavaScript, and sent as it is, for browsers that can't read our other scripts.
if (!(window.CSS && CSS.supports("container-type", "inline-size") && CSS.supports("selector(:has(a))") && "ariaBusy" in Element.prototype))
  document.documentElement.setAttribute("data-trouble", "browser");
