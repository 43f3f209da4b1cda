export { Api, Refusal, savedToken } from "./api.js";
export { connect } from "./client.js";
export { applyStep } from "./game.js";
