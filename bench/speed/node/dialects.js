// How the load generator speaks to each server. Frames are matched, not parsed, to keep it cheap.

function numberAfter(frame, key) {
  const at = frame.indexOf(key);
  const start = at + key.length;
  return at < 0 ? null : parseInt(frame.toString("latin1", start, start + 8), 10);
}

exports.fairtable = {
  version(frame) {
    if (frame.includes('{"type":"refused"')) throw new Error(frame.toString());
    return numberAfter(frame, '"version":');
  },
  // A browser says this for each view that calls on its player to move.
  receipt: (version) => `{"type":"seen","version":${version}}`,
};

exports.bare = { version: exports.fairtable.version };

exports.socketio = {
  version(frame, socket, seat) {
    const kind = frame.toString("latin1", 0, 2);
    if (kind === "0{") socket.send("40/plots,");
    else if (kind === "40") socket.send(seat.hello);
    else if (kind === "2") socket.send("3");
    else if (kind === "42") return numberAfter(frame, '"_stateID":');
    return null;
  },
};
