/** What the server tells the menu. */

/** @typedef {Record<string, string>} Words */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {"first" | "more" | "own"} kind
 * @property {string} about
 * @property {number | null} age
 * @property {[number, number] | null} minutes
 * @property {[number, number] | null} players
 * @property {string} mistake
 */

/**
 * @typedef {object} Table
 * @property {string} name
 * @property {string | null} game
 * @property {string} title
 * @property {string[]} rules
 * @property {{name: string, isBot: boolean}[]} players
 * @property {number | null} when In seconds since 1970, unless it is being played now.
 * @property {"go-on" | "join" | "watch"} can
 */

/**
 * @typedef {object} Parts
 * @property {string} lang
 * @property {Words} words
 * @property {{address: string, code: string} | null} join
 * @property {string[]} family
 * @property {string[]} strengths
 * @property {string | null} last
 * @property {Game[]} games
 * @property {Record<string, string>} pictures
 * @property {Table[]} tables
 */

/** @typedef {{who: "here" | "there" | "bot", name: string}} Chair */

/**
 * @typedef {object} Order
 * @property {string} game
 * @property {string[]} rules
 * @property {Record<string, string>} options
 * @property {Chair[]} seats
 * @property {string} strength
 * @property {boolean} real
 */

/** @typedef {{name: string, title: string, text: string, isIncluded: boolean}} HouseRule */

/**
 * With neither a range nor choices, it is true or false.
 * @typedef {object} Option
 * @property {string} name
 * @property {string} text
 * @property {string} value
 * @property {[number, number]} [range]
 * @property {[string, string][]} [choices]
 */

/**
 * @typedef {object} Form
 * @property {string} about
 * @property {number} fewest
 * @property {{name: string, letter: string, colour: string, ink: string}[]} looks
 * @property {HouseRule[]} rules
 * @property {Option[]} options
 * @property {"dice" | "cards" | null} real
 */

export {};
