export { Api, Refusal, savedToken } from "./api.js";
export { runBot } from "./bot.js";
export { connect } from "./client.js";
export { applyStep } from "./game.js";
export { mayCover, placedCells, placements } from "./place.js";
export { stageAfter } from "./stages.js";
export { fillTemplate } from "./templates.js";
export { Translations } from "./translations.js";
export { verdictOf } from "./verdict.js";
