// Written by scripts/socket_reference.py from the definitions in Python.

export type TableRequest = MakeMove | LeaveDraft | Seen | Refresh | Say | Nudge | Thinking | Judge | Propose | TakeBack | Agree | Act | Ping;
export type TableMessage = View | ChatLine | Refusal | Pong;
export type SiteRequest = Watch | Active | Ping;
export type SiteMessage = Changed | PresenceChange | Drawn | Refusal | Pong;

/** Answers the view of that version, and is `stale` if the seat has moved, or a phase begun. The next view is its receipt, but for one that was already on its way. */
export interface MakeMove {
  type: "move";
  version: number;
  move: Record<string, any>;
}

/** The move to make for the caller if the timed phase runs out. A late one is ignored. */
export interface LeaveDraft {
  type: "draft";
  version: number;
  move: Record<string, any>;
}

/** The player is looking at that view. It stops a turn-based game's alert. */
export interface Seen {
  type: "seen";
  version: number;
}

/** Asks for the view again. */
export interface Refresh {
  type: "refresh";
}

/** Refused as `spectator`, `channel`, `muted`, `empty`, `too_long`, `bad_text` or `too_fast`. */
export interface Say {
  type: "chat";
  text: string;
  /** By default `table`, or `spectators` for a spectator. */
  channel?: string;
}

/** Asks “Are you still thinking?” */
export interface Nudge {
  type: "nudge";
  seat: number;
}

/** Answers a nudge. */
export interface Thinking {
  type: "thinking";
}

/** For a player who is expellable. */
export interface Judge {
  type: "expel" | "keep_waiting";
  seat: number;
}

/** Proposes that, or agrees to it. After a failed proposal its maker must wait. */
export interface Propose {
  type: "pause" | "abandon";
}

/** Proposes to undo the caller's last move and any since, or agrees to such a proposal. */
export interface TakeBack {
  type: "take_back";
  /** Refused as `stale` if one was taken back since. */
  version?: number;
}

/** Agrees to the open proposal of that kind, and is refused if it has gone. */
export interface Agree {
  type: "agree";
  kind: string;
}

/** `decline` turns a proposal down. `return` takes a seat back from its stand-in. */
export interface Act {
  type: "decline" | "resume" | "concede" | "leave" | "return";
}

/** Asks whether the connection still works. */
export interface Ping {
  type: "ping";
}

/** All that the caller may see. */
export interface View {
  type: "view";
  id: string;
  game_key: string;
  options: Record<string, any>;
  rated: boolean;
  seed_hash: string | null;
  /** One person's game with computer players has none. */
  clock: Clock | null;
  /** Null in a live game. */
  pace: Pace | null;
  /** Goes up with each move or take-back, and otherwise repeats. */
  version: number;
  state: "open" | "playing" | "finished" | "abandoned";
  /** `stopped` is a tournament scoring the game as it stood. */
  ending: "played_out" | "conceded" | "last_player" | "stopped" | "deserted" | "agreed" | "stalled" | "never_started" | null;
  /** The caller's seat. */
  you: number | null;
  device?: Device;
  /** In turn order, once started. */
  seats: Seat[];
  /** How many have the table open with no seat at it. */
  watchers: number;
  /** Up to 20 of them. Visitors have no name. */
  watcher_names: string[];
  /** The caller's view of the game itself. Null before the start. */
  game: any;
  /** With `?moves=1`: those the caller may send now. */
  moves?: Record<string, any>[];
  /** The caller has moves, but owes none. */
  may_move?: boolean;
  /** The time left in a timed phase. Seats then have no clock. */
  phase_ms: number | null;
  /** The caller's `draft`. */
  draft?: Record<string, any>;
  /** The chats that the caller may write to. `table` is everyone's. */
  channels: string[];
  channel_labels?: Record<string, string>;
  /** In a turn-based game, the version after the caller's last own move. */
  own_move_version?: number;
  turn_number: number | null;
  /** 0 to 100. */
  progress: number;
  result: Result | null;
  /** The latest of `log_length` lines. */
  log: LogLine[];
  log_length: number;
  paused: boolean;
  /** Set by the first `resume`. */
  resumes_in_ms: number | null;
  /** The seats that sent it. When all have, play goes on. */
  ready_to_resume: number[];
  proposal: Proposal | null;
  /** Whether a computer player carries on for whoever goes. */
  stand_in: boolean;
  /** Whether the others are rated even after an expulsion. */
  rates_stayers: boolean;
  /** Whether leaving now costs nothing. */
  free_to_leave: boolean;
  can_concede: boolean;
  can_abandon: boolean;
  /** Whether the caller may propose it now. */
  can_take_back: boolean;
  last_take_back: TakenBack | null;
}

/** In seconds. */
export interface Clock {
  start: number;
  increment: number;
  move: number;
  overdraft: number;
}

/** In seconds. */
export interface Pace {
  turn: number;
  reserve: number;
}

/** The caller plays all these seats, and `you` is the one that must move, or moved last. */
export interface Device {
  seats: number[];
  has_secrets: boolean;
}

export interface Seat {
  name: string;
  /** Null for a computer player, which has a `level`. */
  member: number | null;
  level?: string;
  /** A guest, whose name begins with `~`. */
  guest?: boolean;
  /** It is played on the device of that `member`. */
  companion?: boolean;
  /** Null in a game without sides, and while it is secret. */
  side: number | null;
  status: "waiting" | "to_move" | "out_of_time" | "unaware" | "zombie";
  presence: "active" | "inactive" | "offline";
  /** In a turn-based game, the turn and the reserve together. */
  clock_ms: number | null;
  reserve_ms?: number;
  holiday_until?: string;
  expellable: boolean;
  /** Timed phases in a row. */
  phases_missed?: number;
  /** How it became a zombie. */
  departure?: "left" | "excused" | "expelled" | "removed";
  /** A computer player carries on for this zombie. */
  stand_in?: boolean;
  may_return?: boolean;
  /** Whether a return would still earn its rank. */
  place_counts?: boolean;
  /** What is left of this move's limit. */
  move_ms?: number | null;
  expellable_in_ms?: number | null;
  site_expels_in_ms?: number | null;
  nudge_in_ms?: number | null;
  /** The seats that sent `keep_waiting`. */
  kept_by?: number[];
  /** A `nudge` waits for its answer. */
  asked?: boolean;
  /** It was answered. */
  thinking?: boolean;
}

/** By seat. Rank 1 is best. */
export interface Result {
  ranks: number[];
  scores: number[];
}

export interface LogLine {
  version: number;
  seat: number | null;
  text: string;
  /** After this `turn_number`, `outline` replaces `text` until the game ends. */
  details_until?: number;
  outline?: string;
  /** `text` is such an outline. */
  withheld?: boolean;
  /** Only in the whole log. */
  taken_back?: boolean;
}

/** It passes if every person still playing agrees within 2 minutes, or a turn-based turn. */
export interface Proposal {
  /** Only partners answer `concede`. */
  kind: "pause" | "abandon" | "concede" | "take_back";
  /** Those who agree. The first proposed it. */
  seats: number[];
}

/** The moves between these two versions no longer stand. */
export interface TakenBack {
  back_to: number;
  version: number;
}

/** A socket gets no chat history. */
export interface ChatLine {
  type: "chat";
  id: number;
  name: string;
  text: string;
  /** Unless it is the table's chat. */
  channel?: string;
}

/** The request changed nothing. The socket stays open. */
export interface Refusal {
  type: "refused";
  code: string;
  message: string;
}

/** The answer to `ping`. */
export interface Pong {
  type: "pong";
}

/** Replaces the topics that the page hears of. */
export interface Watch {
  type: "watch";
  topics: string[];
  /** Also asks what changed in that time. */
  age_ms?: number;
}

/** The member has touched the page. */
export interface Active {
  type: "active";
}

/** Fetch the regions of that topic again. */
export interface Changed {
  type: "changed";
  topic: string;
}

/** For the topic `presence:MEMBER`. */
export interface PresenceChange {
  type: "presence";
  member: number;
  presence: "active" | "inactive" | "offline";
}

/** For a topic `drawn:…`: the HTML of each region that changed, as gzip in base64. */
export interface Drawn {
  type: "drawn";
  topic: string;
  regions: string[];
}
