// It must run where nothing else does, the translations included, so it is ES5 and no module.
(function () {
  if (window.CSS && CSS.supports && CSS.supports("container-type", "size") && "structuredClone" in window && "findLast" in []) return;
  var message = document.body.appendChild(document.createElement("p"));
  message.id = "too-old";
  message.className = "nothing";
  message.textContent = /^zh/.test(navigator.language)
    ? "这个浏览器太旧，无法运行 " + document.title + "。请升级到 Safari 16、Chrome 或 Edge 109、Firefox 110 或更新的版本。"
    : "This browser is too old for " + document.title + ". Please update to Safari 16, Chrome or Edge 109, Firefox 110, or later.";
})();
