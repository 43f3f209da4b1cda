/**
 * Has the browser keep the site for use offline, where it will. The result is ready once
 * that has brought a newer version than the one that this page runs.
 * @param {() => void} changed
 */
export function keepOffline(changed) {
  const update = { ready: false };
  async function register() {
    const { serviceWorker } = navigator;
    if (serviceWorker.controller) {
      serviceWorker.oncontrollerchange = () => {
        update.ready = true;
        changed();
      };
    }
    await (await serviceWorker.register("offline.js")).update();
  }
  register().catch(() => {}); // it needs HTTPS, site data and a network, and the game needs none
  return update;
}
