/** @import { App, Visit } from "../app.js" */
import { h } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { badge, button, dataTable, nothingHere } from "../ui/parts.js";
import { figure } from "../ui/words.js";
import { load, loadPagesOf, titleOf } from "./common.js";

/**
 * @typedef {{ id: string, game: string, game_id: string }} NodeRoom
 * @typedef {{ id: string, name: string, hall: boolean, serving: boolean, connections: number, room_count: number, rooms: NodeRoom[] }} ClusterNode
 */

/** @param {App} app @param {Record<string, string>} query @returns {Promise<ClusterNode[]>} */
const fetchNodes = async (app, query) => (await app.api.get("admin/nodes", query)).nodes;

/** @param {Visit} visit @param {ClusterNode} node */
function showRooms({ app, client }, node) {
  const pages = loadPagesOf(app, async (page) => (await fetchNodes(app, page)).find(({ id }) => id === node.id)?.rooms);
  app.dialog = {
    title: t("Rooms on {name}", { name: node.name }),
    view: () => pages((rooms) => dataTable(t("Rooms"), [t("Game"), t("Room id"), t("Game id")],
      rooms.map((room) => [titleOf(client, room.game), h("code", room.id), h("code", room.game_id)]))),
  };
}

/** @param {Visit} visit */
export function nodesSection(visit) {
  const refresh = () => load(visit.app, () => fetchNodes(visit.app, { limit: "1" }));
  let loaded = refresh();
  /** @param {ClusterNode} node */
  const row = (node) => [
    [h("bdi", node.name), " ", node.hall && badge(t("Holds the hall"), "accent")],
    node.serving ? badge(t("Serving"), "good") : badge(t("Not serving"), "bad"),
    figure(node.connections), figure(node.room_count),
    node.room_count > 0 && button(t("Rooms"), () => showRooms(visit, node), { class: "small", "aria-label": t("Rooms on {name}", { name: node.name }) }),
  ];
  return () => [
    h("div.inline.filter", button(t("Refresh"), () => (loaded = refresh()))),
    loaded((nodes) => (nodes.length === 0
      ? nothingHere(t("This server runs alone."))
      : dataTable(t("Nodes"), [t("Node"), t("State"), t("Connections"), t("Rooms"), t("Actions")], nodes.map(row)))),
  ];
}
