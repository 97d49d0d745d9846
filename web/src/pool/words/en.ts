/** The one person who plays the computer is spoken to, and the others are spoken of. */
export type Who = "you" | "computer" | "first" | "second";

const names = { you: "You", computer: "Computer", first: "Player 1", second: "Player 2" };
const subject = (who: Who): string => (who === "computer" ? "The computer" : names[who]);
const has = (who: Who): string => `${subject(who)} ${who === "you" ? "have" : "has"}`;
const owner = (who: Who): string => (who === "you" ? "Your" : `${subject(who)}’s`);
const list = (numbers: number[]): string => new Intl.ListFormat("en-GB").format(numbers.map(String));
const shots = (count: number): string => (count === 1 ? "1 shot" : `${count} shots`);

export const en = {
  title: "Pool",
  names,
  racks: { eight_ball: "8-ball", nine_ball: "9-ball" },
  practice: "Practice",
  strengths: { beginner: "Beginner", amateur: "Amateur", expert: "Expert" },
  groups: { open: "Open table", solids: "Solids", stripes: "Stripes" },
  table: (numbers: number[]) =>
    `Pool table with the cue ball${numbers.length > 0 ? ` and the ${list(numbers)}` : ""}`,
  left: (numbers: number[]) => (numbers.length > 0 ? `Left to pocket: ${list(numbers)}` : "None left"),
  fouls: (count: number) => (count === 1 ? "1 foul" : `${count} fouls`),
  shots,

  happened: {
    pocketed: (who: Who, numbers: number[]) => `${subject(who)} pocketed the ${list(numbers)}.`,
    nothing: "No ball dropped.",
    cueDropped: "The cue ball dropped.",
    spotted: (numbers: number[]) => `The ${list(numbers)} is back on the table.`,
    groups: (who: Who, solids: boolean) => `${has(who)} ${solids ? "solids" : "stripes"}.`,
    pushedOut: (who: Who) => `${subject(who)} pushed out.`,
    passed: (who: Who) => `${subject(who)} passed.`,
    foul: (why: string) => `Foul: ${why}.`,
  },
  why: {
    scratch: "the cue ball dropped",
    no_contact: "the cue ball hit no ball",
    wrong_ball: (number: number) => `the ${number} was the wrong ball to hit first`,
    weak_break: "fewer than four balls reached a cushion on the break",
    no_cushion: "no ball reached a cushion after the hit",
  },
  next: {
    breaks: (who: Who) => `${owner(who)} break`,
    turn: (who: Who) => `${owner(who)} turn`,
    again: (who: Who) => (who === "you" ? "Shoot again" : `${subject(who)} shoots again`),
    inHand: (who: Who) => `${has(who)} ball in hand`,
    wins: (who: Who) => (who === "you" ? "You win!" : `${subject(who)} wins`),
    cleared: (count: number) => `Table cleared in ${shots(count)}!`,
    practice: "Hit any ball",
    replay: "Slow replay",
  },
  hints: {
    start: "Aim on the table. Then pull the cue back and let go, or press Shoot.",
    inHand: "Drag the cue ball to place it.",
    mayPass: "Shoot, or pass the shot back.",
    lastFoul: "One more foul loses the game.",
    thinking: "Thinking…",
  },
  endings: {
    eight_early: "The 8 dropped too early.",
    eight_on_foul: "The 8 dropped on a foul.",
    three_fouls: "That was the third in a row.",
  },

  controls: {
    title: "Stroke",
    aim: "Aim",
    anticlockwise: "Turn anticlockwise",
    clockwise: "Turn clockwise",
    nextTarget: "Aim at the next ball",
    power: "Power",
    speed: (speed: string) => `${speed} m/s`,
    spin: "Spin",
    height: "Draw or follow",
    side: "Left or right",
    elevation: "Raise the cue",
    centre: "Centre",
    done: "Done",
    shoot: "Shoot",
    skip: "Skip",
    pushOut: "Push out",
    pass: "Pass",
    undo: "Undo",
    replay: "Slow replay",
    share: "Share the last shot",
    options: "Options",
    sound: "Sound",
    animate: "Animate shots",
    guide: "Guide",
    guides: { off: "Off", short: "Short", whole: "Full" },
    rackAgain: "Rack again",
  },
  setup: {
    title: "New game",
    game: "Game",
    players: "Players",
    ways: { computer: "Computer", two: "Two people", practice: "Practice" },
    strength: "Strength",
    breaker: "Break",
    size: "Table",
    sizes: { seven_foot: "7 ft", eight_foot: "8 ft", nine_foot: "9 ft" },
    frictionless: "No friction",
    start: "Start",
  },
  recent: {
    title: "Recent games",
    against: (strength: string) => `Computer (${strength})`,
    won: (who: Who) => `${subject(who)} won`,
    cleared: "Table cleared",
  },
  rules: {
    eight_ball:
      "8-ball: the first ball to drop after the break gives its player solids (1 to 7) or stripes (9 to 15). Pocket all of yours, and then the 8. If the 8 drops early or on a foul, you lose.",
    nine_ball:
      "9-ball: always hit the lowest ball first. Whoever pockets the 9 wins, and three fouls in a row lose. The shot after the break may be a push out, which need hit nothing; the other player may then pass it back.",
    practice:
      "Practice: no turns and no fouls, and you may move the cue ball at any time. With no friction, each shot runs for ten seconds.",
  },
  help: [
    "Click or tap where you want to aim, and drag to adjust. The ribbed wheel turns the cue finely, as do the mouse wheel and a drag with Shift. Pull the cue back and let go to shoot, or set the power and press Shoot.",
    "The white ball sets the spin: hit high to follow through, low to draw back, and to one side to change the angle off a cushion. The guide is no estimate: it is the shot itself, played ahead by the engine.",
    "Pocket a ball and you shoot again. It is a foul to pocket the cue ball, to hit no ball or the wrong one first, or if nothing then drops or reaches a cushion. The other player may then put the cue ball anywhere.",
  ],
  keys: {
    shoot: "Shoot, or skip to the end of a shot",
    turn: "Turn the cue by 1°",
    fine: "Turn it by 0.05°",
    power: "More or less power",
    spin: "Move the tip on the cue ball",
    centre: "Take off all spin",
    place: "Move a cue ball in hand",
  },
  heldStill: "Your system asks for less motion, so a shot shows only its paths and its end.",
  troubles: {
    failed: "The engine could not do that.",
    gameLost: "That stored game could not be opened.",
    bad_link:
      "This link is damaged or cut short. Ask for it again, and copy all of it. Your game is as it was.",
    newer_link: "This link was made by a later version of carom. Your game is as it was.",
    otherPhysics:
      "This link was made by a version of carom with other physics, so the shot may end otherwise.",
  },
};
