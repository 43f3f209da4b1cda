import { Api, Refusal, connect, type OpenAsk } from "moonhall";

const client = connect("http://localhost", (await new Api("http://localhost").guest("Ada")).token);
export const roomId: string = (await client.request("create", { game: "gomoku" })).room_id;
export const code: string = new Refusal("full", "no room").code;
client.on("ask", (ask: OpenAsk) => client.answer(ask, ask.choices?.[0].key));

// @ts-expect-error There is no such request.
client.request("craete");
// @ts-expect-error A seat is a number.
client.request("kick", { seat: "2" });
// @ts-expect-error A chat line has no such field.
client.on("chat", (line) => line.words);
