import { App } from "./app.js";
import { accountScreen } from "./screens/account.js";
import { adminScreen } from "./screens/admin.js";
import { entryScreen } from "./screens/entry.js";
import { friendsScreen } from "./screens/friends.js";
import { hallScreen } from "./screens/hall.js";
import { joinScreen } from "./screens/join.js";
import { leadersScreen } from "./screens/leaders.js";
import { moderationScreen } from "./screens/moderation.js";
import { profileScreen } from "./screens/profile.js";
import { replayScreen } from "./screens/replay.js";
import { roomScreen } from "./screens/room.js";
import { shell } from "./screens/shell.js";
import { tournamentsScreen } from "./screens/tournament/list.js";
import { tournamentScreen } from "./screens/tournament/tournament.js";

const screens = {
  "": hallScreen,
  room: roomScreen,
  join: joinScreen,
  leaders: leadersScreen,
  tournaments: tournamentsScreen,
  tournament: tournamentScreen,
  user: profileScreen,
  friends: friendsScreen,
  replay: replayScreen,
  account: accountScreen,
  admin: adminScreen,
  moderation: moderationScreen,
};
if (!document.getElementById("too-old")) await new App(document.body, shell, entryScreen, screens).start();
