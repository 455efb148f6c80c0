# To add a language, copy this file under the language's code and translate it.
# Use curly quotes: a message without values must hold no straight double quote, ampersand or angle bracket.

language-tag = en
language-name = English
# The browsers that get it unasked: a language, or one with a script or a region.
browser-tags = en
# One of chinese, traditional, vietnamese, wxf and iccs.
usual-notation = wxf
between-sentences = {" "}
and = { $first } and { $second }

## Every page

tagline = Play alone, or send a link to play together. No account and nothing to install.
languages = Language
rules = Rules
mute = Mute
close = Close
to-home = Back to the games

## Home

home-title = Three classic board games
lights = Lights Out
mines = Minesweeper
xiangqi = Xiangqi
lights-pitch = Each press flips a light and its neighbours. Can you light them all?
mines-pitch = Clear the field by logic, with hints that explain themselves.
xiangqi-pitch = Chinese chess, against a friend or eight levels of computer.
play = Play
play-friend = Play a friend
play-computer = Play the computer
options = Options
start = Start
new-game = New game
import = Import
import-board = Import a board
import-record = Import a game record
file = File
or-paste = Or paste its text
paste-again = The text is too long to show again. Go back to correct it, or send it as a file.
waiting-games = Waiting for you
recent-games = Recent games
no-recent-games = The games that you play will be listed here.
just-now = just now
minutes-ago = { $n } min ago
hours-ago = { $n } h ago
days-ago = { $n ->
    [one] yesterday
   *[other] { $n } days ago
}
about-you = You
about-you-note = Optional. Shown in chat and at the Xiangqi board.
label-name = Name
label-rank = Rank
save = Save
saved = Saved.
best-times = Your best times
new-best-time = A new best time!
second-sign = s
seconds = { $time } s

## Every game

board = Board
place = Row { $row }, column { $col }
in-progress = In progress
solved = Won
lost = Lost
you-win = You win!
puzzle-won = The puzzle is solved.
ended-at-move = The game ends at move { $n }.
you-watch = You are watching.
assisted = Played with help.
hint = Hint
undo = Undo
again = Again
zoom = Zoom in
moves = Moves
label-rows = Rows
label-cols = Columns
next-game = A new game has been started.
next-play = Join it
next-watch = Watch it
export = Export:
export-position = this position
replay = Replay
replay-first = To the start
replay-previous = Previous move
replay-next = Next move
replay-last = To the last move
replay-play = Play through
replay-pause = Pause
replay-slider = Move number
replay-speed = Playback speed
replay-go = Go
replaying = This is an earlier position.
later-moves = { $n ->
    [one] One move follows.
   *[other] { $n } moves follow.
}
replay-return = Go to the last move
tabs = Beside the board
tab-game = Game
tab-about = About
chat = Chat
chat-unread = New message
chat-prompt = Write a message
label-text = Message
send = Send
player = Player
offline = Offline. Reconnecting…
unsent = That did not reach the server. Try again when the connection is back.
refresh = Refresh the board
refreshing = This page refreshes by itself.
refresh-pause = Pause it to write or read
keys = Keys
space-bar = Space
keys-move = Move about the board
keys-act = Click the cell
keys-flag = Set or lift a flag
keys-under-mouse = Under the mouse: flag a hidden cell, or open around a number
keys-replay = Off the board, or in a replay: previous and next move

## Sharing

share = Share
play-link = Play link
play-link-note = Whoever has it can join in.
watch-link = Watch link
watch-link-note = Shows the game live, and nothing more.
other-device = Continue on another device
seat-link = Seat link
seat-link-note = Keep it to yourself: whoever has it can move for you.
copy = Copy
copied = Copied
share-sheet = Share…
qr-code = QR code
loopback-only = These links work on this computer alone. To let others on your network in, start the server with
invited-to-play = You are invited to play.
invited-to-watch = You are invited to watch.
seat-title = Continue on this device
seat-explained = This browser will share the seat with the one that the link came from.
seat-take = Take the seat

## Refusals

no-such-page = There is no such page.
no-such-game = There is no such game. The link may be cut short, or the game may have expired.
no-such-cell = The board has no such cell.
damaged = This game’s record is damaged, and cannot be opened. Other games are not affected.
server-fault = Something went wrong on the server.
store-failing = The server cannot reach its database just now. Try again in a moment.
busy = The server is too busy for that just now. Try again in a moment.
cross-site = That request came from another site, so it was refused.
watching-only = This is the watch link. To take part, ask for the play link.
no-seat = You have no seat in this game. A seat is held by a cookie, so allow cookies (or use a cookie jar), and join.
other-seat = This browser already plays the other side.
game-over = The game is over.
not-over = That is possible once the game is over.
game-full = This game has reached its limit of moves and offers. It can only be played to its end.
chat-full = You have written as many lines as one game holds.
chat-empty = The message is empty. Write something first.
stale = The game has changed since then.
nothing-to-undo = There is no move to undo.
nothing-to-import = Choose a file that is not empty, or paste its text.
link-too-long = The link is too long for a QR code.
too-large = That is too large. The limit is { $limit }.
too-many-games = Too many new games have come from your address. Wait a moment.
too-many-clicks = One request may hold at most { $most } clicks.
too-many-moves = Too many moves have come from your address. Wait a moment.
too-much-chat = Too many messages have come from your address. Wait a moment.
too-much-work = Too many hints and calculations have been asked for from your address. Wait a moment.
too-much-stored = Your address has stored as much as it may in one day. Try again later.
too-many-streams = Too many pages are open at your address. Close some.
too-many-uploads = Another large file is coming from your address. Send this one when that is done.
cut-off = The request was cut off, or came too slowly. Send it again.
not-a-form = The request is not a form that can be read. Send it URL-encoded or as multipart.
not-a-number = “{ $field }” must be a whole number, not “{ $value }”.
out-of-range = “{ $field }” must be a number from { $least } to { $most }, not “{ $value }”.
not-an-option = “{ $field }” cannot be “{ $value }”. It takes: { $options }.
too-long = “{ $field }” is too long. The limit is { $most } characters.
field-missing = Nothing was sent in: { $field }.

## Reading a board

board-unreadable = The board cannot be read. { $cause }
board-unreadable-at = The board cannot be read at line { $line }, column { $column }. { $cause }
board-unreadable-byte = The board cannot be read at byte { $byte }. { $cause }
grid-none = There is no board in it.
grid-character = “{ $mark }” does not stand for a cell.
grid-row-length = This row’s length is { $found }, and should be { $expected }.
grid-spacing = The cells are spaced unevenly. Write every cell, and one row to a line.
grid-too-large = A board has at most { $most } rows and { $most } columns.
format-unknown = It is in none of the known formats.
format-character = “{ $mark }” does not belong here.
format-size = It is { $cols } wide and { $rows } high, but each side must be 1 to { $most }.
format-rows = The number of rows is { $found }, and should be { $expected }.
format-digits = The mines should take { $expected } digits, but there are { $found }.
format-bytes = This MBF board should be { $expected } bytes long, but it is { $found }.
format-off-board = A mine lies off the board.
format-repeated = This mine is listed twice.
format-first-click = The first click is not a safe cell of the board.
format-seed = This game ID is a seed, and holds no mines. Copy the specific game ID after the first click.
format-field = “{ $field }” is missing, or is not a whole number.
format-no-total = A position needs its total of mines. Fill in the field, or add a line such as “mines: 10”.
format-wrong-total = It gives the total of mines as { $stated }, but the board has { $found }.
format-too-many = The total of mines, { $mines }, is more than the number of hidden cells, { $hidden }.
format-number = This { $number } touches too few hidden cells: only { $hidden }.
format-second-board = A second board starts here. Import one at a time, with no blank line inside it.

## Lights Out

lights-goal = Light every lamp
lights-goal-dark = Put out every lamp
light-on = lit
light-half = half lit
light-off = dark
lit = Lit
half-lit = Half
dark = Dark
par = Par
pressed = pressed
restart = Restart
label-size = Size (2–14)
scrambled = Scrambled start
lights-wrap = Edges wrap
lights-three-colours = Three colours
lights-all-dark = Goal: all dark
lights-wrap-note = Opposite edges are neighbours.
lights-bound-note = Par is an upper bound: this size has too many solutions to compare.
lights-other = Rectangle, or your own board
lights-rectangle = Rows and columns take the place of the size.
lights-given = Or a board: lines of 0 (dark), 1 (lit) and, with three colours, 2 (half lit)
lights-formats = Lines of 0 (dark), 1 (lit) and, with three colours, 2 (half lit), up to 14 a side. A file that was exported here brings its own rules.
export-start = the start
lights-on-par = You matched par: it cannot be done in fewer than { $par }.
lights-within-bound = You took { $moves } moves, and the best way that we found takes { $par }.
lights-over-par = You took { $moves } moves, { $over } over the par of { $par }.
lights-took = Moves: { $moves }. Par: { $par }.
lights-clamped = Sides go from { $least } to { $most }, so it is { $cols }×{ $rows }.
lights-hint = { $place }: press it. { $n ->
    [one] That lights the board.
   *[other] The shortest way from here takes { $n } presses.
}
lights-hint-last-dark = { $place }: press it. That puts out the last lamps.
lights-hint-bound = { $place }: press it. The best way that we found from here takes { $n } presses.
lights-unsolvable = This board is unsolvable: no set of presses { $goal ->
    [dark] puts out
   *[lit] lights
} all of it. At this size only some patterns can be reached.
lights-already-lit = This board is fully lit already, so there is nothing to play.
lights-already-dark = This board is all dark already, so there is nothing to play.
lights-rule-goal = You win when every lamp is lit.
lights-rule-goal-dark = You win when every lamp is dark.
lights-rule-press = A press toggles that lamp and its four neighbours: above, below, left and right.
lights-rule-colours = A press moves that lamp and its neighbours above, below, left and right one step on: from dark to half lit (a diamond), from half lit to lit, and from lit to dark.
lights-rule-wrap = The edges wrap: the top row touches the bottom row, and the left column the right one.
lights-rule-edge = A lamp that was lit goes dark. At an edge there are fewer neighbours.
lights-rule-tip = The order does not matter, and a second press undoes the first. Try working downward: light a dark lamp by pressing the one below it.
lights-rule-tip-any = The order does not matter. Try working downward: set a lamp right by pressing the one below it.
lights-rule-par = Par is the fewest presses that win. A hint shows a press on a shortest way from where you are.
lights-rule-bound = This size has too many solutions to compare, so par is the shortest that we found, and you may beat it. A hint shows a press on such a way from where you are.

## Minesweeper

mines-goal = Open every safe cell
beginner = Beginner
intermediate = Intermediate
expert = Expert
beginner-no-guess = Beginner, no guessing
intermediate-no-guess = Intermediate, no guessing
expert-no-guess = Expert, no guessing
label-level = Level
no-guess = No guessing needed
no-guess-note = Logic alone clears this board.
label-mines = Mines
mines-size = { $cols }×{ $rows }, { $n ->
    [one] 1 mine
   *[other] { $n } mines
}
mines-other = Custom size, or your own layout
mines-given = Or a layout: lines of * (mine) and . (safe)
mines-formats = MBF, .mine, .board, a board link, a Tatham game ID or a plain grid; or a replay in AVF, EVF, RMV, MVF or RAWVF. A position with no layout opens for study.
mines-total = Only a plain position needs its total of mines.
mines-custom = A number that is left empty follows the level.
mines-left = Mines left:
click-mode = What a click does
dig = Dig
flag = Flag
chances = Chances
retry = Retry this board
time = Time
bbbv = 3BV
bbbv-speed = 3BV/s
throughput = Throughput
efficiency = Efficiency
export-layout = Export the layout:
layout-text = text
layout-mbf = MBF
layout-board = .board
layout-link = link
layout-tatham = Tatham
cell-0 = empty
cell-1 = 1
cell-2 = 2
cell-3 = 3
cell-4 = 4
cell-5 = 5
cell-6 = 6
cell-7 = 7
cell-8 = 8
cell-hidden = hidden
cell-flag = flag
cell-mine = mine
cell-hit = exploded mine
cell-wrong-flag = wrong flag
cells-opened = { $n } cells opened.
you-lose = You hit a mine.
mine-was-hit = A mine was hit.
mines-cleared = Every safe cell is open.
luck-bad = Bad luck: no cell could be proved safe, so you had to guess.
luck-bad-watched = Bad luck: no cell could be proved safe, so it took a guess.
luck-wrong-flag = The flag at { $place } was wrong, so the click on the number beside it opened a mine.
luck-missed = There was a cell that could be proved safe, ringed on the board. { $place }.
luck-unknown = It could not be worked out whether a safe cell was there.
mines-study = A position to study
mines-study-note = The file held no layout, so this position takes hints and chances, but no clicks.
mines-no-layout = This position has no layout to export.
mines-layout-secret = The layout can be exported once the game is over.
recording = Imported replay
recording-play = Play this board
recording-unfinished = Unfinished
recording-stops = The replay stops before the game is won or lost.
recording-unreadable = The replay cannot be read. { $cause }
recording-unreadable-line = The replay cannot be read at line { $line }. { $cause }
recording-unreadable-byte = The replay cannot be read at byte { $byte }. { $cause }
recording-damaged = The file is cut off or damaged.
recording-version = It is in a version that Qipan does not read. Convert it to RAWVF.
recording-header = “{ $key }” says { $stated }, but the board has { $found }.
recording-event = A mouse event should look like “1.500 lr (32 0)”.
recording-clicks = It has more than { $most } clicks.
recording-no-end = It tells of a finished game, but its clicks neither win nor lose. It is cut off, or was played by other rules.
recording-empty = No cell is opened in it.
mines-analyse = Analyse the game
mines-analysis = Minesweeper analysis
mines-analysis-back = Back to the game
clicks-count = Left clicks: { $left }. Right clicks: { $right }. Chords: { $chords }.
guesses = Guesses
guesses-none = No guess was found.
guesses-count = { $n ->
    [one] One move was a guess.
   *[other] { $n } moves were guesses.
} { $needless ->
    [0] No safe cell could have been proved instead.
    [one] Once, a safe cell could have been proved instead.
   *[other] { $needless } times, a safe cell could have been proved instead.
}
guesses-unknown = Moves that took too much counting to be judged: { $n }.
guesses-unlisted = Earlier guesses that are not listed: { $n }.
guess-risk = { $n }% risk
guess-needless = { $place } could be proved safe.
guess-bold = No cell was certain. { $place } risked only { $risk }%.
guess-safest = No cell was certain, and none was safer.
board-before = The board before
move-at = Move { $n } · { $place }
time-spent = Where the time went
time-spent-note = Each move is charged with the time since the move before it.
longest-pauses = The longest pauses
moves-safe = Safe click
moves-chord = Safe chord
moves-flag = Flag
moves-guess = Guess
moves-unknown = Not judged
mines-count = “{ label-mines }” must be from 1 to { $most }, the most mines that fit on this board.
mines-no-safe-cell = Every cell is a mine, so there is nothing to open.
mines-too-dense = No board that needs no guessing was found with this many mines, so nothing was dealt. Try another first click, or a new game with fewer mines.
solver-too-large = This position is too large to count exactly, so no chances are given.
solver-impossible = No layout fits these numbers and this total of mines.
chances-note = Each unopened cell shows its exact chance of a mine, in percent. Flags are not taken as evidence.
chances-first-click = The first click is always safe, wherever it is: the mines are dealt after it.
chances-no-guess = The chances treat every fitting layout as equally likely, though a no-guess board is not dealt that way.
hint-safe = { $place } is safe.
hint-mine = { $place } is a mine.
hint-guess = { $place } is the best guess.
hint-diamonds = A diamond marks a mine that the framed numbers prove.
hint-lift-flag = Lift its flag first.
reason-first-click = The first click is always safe, and this one tends to open the most.
reason-has-all-mines = { $n ->
    [0] A 0 touches no mine.
    [one] The framed 1 beside it already touches its one mine, so its other cells are safe.
   *[other] The framed { $n } beside it already touches its { $n } mines, so its other cells are safe.
}
reason-only-cells-left = { $n ->
    [one] The framed 1 touches only one cell that could be a mine.
   *[other] The framed { $n } touches only { $n } cells that could be mines, so all of them are.
}
reason-overlap-safe = The { $other } at { $other_at } needs at least { $shared ->
    [one] one mine
   *[other] { $shared } mines
} in the cells that it shares with the { $number } at { $at }. { $marked ->
    [0] That
    [one] With the one marked mine that it also touches, that
   *[other] With the { $marked } marked mines that it also touches, that
} gives this { $number } all its mines, so its other cells are safe.
reason-overlap-mine = The { $other } at { $other_at } { $marked ->
    [0] allows
    [one] already touches one marked mine, so it allows
   *[other] already touches { $marked } marked mines, so it allows
} at most { $shared ->
    [one] one mine
   *[other] { $shared } mines
} in the cells that it shares with the { $number } at { $at }. So this { $number } needs a mine in each of its other cells.
reason-arrangements-safe = Try a mine here: the framed numbers can then no longer all be right.
reason-arrangements-mine = Every way to give the framed numbers their mines puts one here.
reason-all-found = Use the mine count: the board’s total is { $total }, and the numbers account for all of that. Every other cell is safe.
reason-count-safe = Use the mine count: the board’s total is { $total }, with { $left } still to place. Every way to place exactly that many among the numbers leaves this cell free.
reason-count-mine = Use the mine count: the board’s total is { $total }, with { $left } still to place. Every way to place exactly that many among the numbers puts one here.
reason-guess = No cell is certain to be safe. The risk of a mine here is { $risk }%.
reason-bold-guess = No cell is certain to be safe. The risk here is { $risk }%. Another cell risks only { $lowest }%, but this one is likelier to lead to a win.
reason-forced-guess = No cell is certain to be safe, and no later number can settle this one. Its { $risk }% risk has to be taken some time, so take it now.
mines-rule-goal = Mines are hidden under some cells. Open all the others to win; open a mine and you lose. On a dealt board the first click is always safe.
mines-rule-number = A number counts the mines in the eight cells around it. These 1s touch just one hidden cell, so it is a mine.
mines-rule-safe = Once a number has its mines, its other neighbours are safe, like the two ringed here.
mines-rule-flag = To flag a mine, right-click it, press and hold it, or set the switch to Flag.
mines-rule-chord = Click a number that has all its flags to open the rest around it. The middle button, or both buttons, do the same. A wrong flag makes this lose.
mines-rule-help = Hint explains one step, and Chances shows every cell’s risk. They and Undo keep a game out of your best times.
mines-rule-bbbv = 3BV is the fewest clicks that clear the board without flags. Throughput is the 3BV cleared for each click that did something. Efficiency counts wasted clicks too, so only an imported replay has it.

## Races and daily boards

race = Race
races = Races
race-a-friend = Race a friend
race-explained = You get a link for 2 to 50 people. Everyone is dealt the same board at the same moment, and the fastest wins.
race-minutes = Time limit in minutes
race-other-size = Another size
get-link = Get the link
race-invitation = You are invited to a race.
race-limit = { $n } min at most
race-rules = Finishers rank by time, and the rest by progress. A finisher scores a point for each player behind them. A race ends when nobody is playing, when the host ends it, or at the time limit.
race-open = Waiting for the start
race-countdown = Starting in { $n }
race-running = Race { $n } is on
race-finished = Race { $n } is over
minutes-left = { $n } min left
race-invite = Send the link to a friend. A race needs two.
race-waiting = When the host starts, this page takes you to your board.
race-invite-title = Invite your friends
race-watch-note = It shows the standings, and lets nobody join.
race-ready = ready
start-race = Start the race
next-race = Next race
end-race = End the race
leave-race = Leave
your-board = Your board
await-race = Wait for the next race
refresh-race = Refresh the race
player-number = Player { $n }
run-result = Result
run-own = (you)
run-won = Finished in { $time } s
run-stopped = Stopped
run-stopped-why = The race or the day ended before this board did.
race-withheld = Help and the solution wait until the race is over.
race-veiled = This board is shown when the race is over.
withheld = That would give the board away. It must wait until the race or the day is over.
not-host = Only the host can do that.
race-is-running = A race is under way. Try again when it is over.
race-name-taken = Somebody in this race has that name. Choose another.
race-full = The race is full: it takes { $most } players.
race-alone = A race needs at least two players.
race-last = One link holds { $most } races. Get a new one from the home page.
race-no-board = No board of this size was found that needs no guess and outlasts its opening. Try another number of mines.
daily = Today’s boards
daily-of = The boards of { $day }
daily-ends-in = New boards in { $hours } h { $minutes } min
daily-first-try = The clock starts when you press Play, and your first try counts.
daily-entrants = { $n ->
    [0] Nobody has tried it.
    [one] 1 player has tried it.
   *[other] { $n } players have tried it.
}
daily-streak = { $n ->
    [one] Streak: 1 day
   *[other] Streak: { $n } days
}
daily-no-streak = Win either board to begin a streak.
daily-standings = Today’s standings
daily-withheld = Help and the solution wait until the day is over.
daily-veiled = This board is shown when the day is over.
daily-list-me = Show my name in this day’s standings, and my game with its chat once the day is over
unlisted = Not listed
daily-your-result = Your result
daily-result = { $game }: { $result }, place { $place } of { $of }
daily-other-days = Another day
day-before = The day before
day-after = The day after
show-day = Show
daily-honour = These standings rest on honour: a second browser could look at a board first.
daily-name-missing = Give a name to be listed under.
daily-over = That day is over. Ask again for the new board.
daily-full = Today’s board is full: it takes { $most } players.
no-such-day = Give today or an earlier day, such as 2026-03-05.

## Xiangqi: the pieces

red = Red
black = Black
general = general
advisor = advisor
elephant = elephant
horse = horse
chariot = chariot
cannon = cannon
soldier = soldier
red-general = red general
red-advisor = red advisor
red-elephant = red elephant
red-horse = red horse
red-chariot = red chariot
red-cannon = red cannon
red-soldier = red soldier
black-general = black general
black-advisor = black advisor
black-elephant = black elephant
black-horse = black horse
black-chariot = black chariot
black-cannon = black cannon
black-soldier = black soldier
pieces-in-general = pieces
point-empty = empty
in-check = in check
may-move = can move here
may-capture = can be captured
may-premove = can premove here
premove-label = Premove:{" "}
taken = Taken
said-selected = { $piece } on { $point } selected. Legal moves: { $n }.
# The script fills these in: #0 is the piece, #1 its point, and #2 the number of moves or the premove's point.
script-selected = #0 on #1 selected. Legal moves: #2.
script-early = #0 on #1 selected for a premove.
script-ready = Premove: #0 from #1 to #2. Press any point to cancel.
script-none = No piece selected.
said-move = { $piece } from { $from } to { $to }.
said-capture = { $piece } from { $from } takes the { $taken } on { $to }.

## Xiangqi: starting

friend = A friend
computer = The computer
label-side = You play
random = Either side
both = Both sides
computer-strength = The computer’s level
computer-level = Computer, level { $n }
level-1 = first lesson
level-2 = beginner
level-3 = casual
level-4 = improving
level-5 = experienced
level-6 = club player
level-7 = strong
level-8 = full strength
label-clock = Clock
untimed = None
label-minutes = Or minutes
label-increment = + seconds
time-control-plain = Each side has { $minutes } min.
time-control = Each side has { $minutes } min, and gains { $seconds } s with each move.
label-handicap = Handicap
handicap-none = None
handicap-horse = Red gives a horse
handicap-two-horses = Red gives both horses
handicap-two-cannons = Red gives both cannons
handicap-rook = Red gives a chariot
handicap-rook-and-horse = Red gives a chariot and a horse
handicap-nine-pieces = Red gives nine pieces
label-fen = Or a starting position (FEN)
xiangqi-formats = PGN, a move list, FEN, WXF, DhtmlXQ, XQF or CCBridge, in any usual encoding, up to 64 MiB.
label-game = Which game, if the file holds several
both-and-computer = You cannot play both sides against the computer. Choose a side.
increment-without-minutes = An increment needs minutes too. Choose a clock, or fill in “{ label-minutes }”.
fen-and-handicap = Give a handicap or a FEN, not both.
fen-unreadable = The FEN cannot be used. { $cause }
fen-already-over = The game is already over in this position.
fen-ranks = It must have ten ranks, not { $n }.
fen-rank-width = Rank { $rank } does not have nine points.
fen-piece = “{ $mark }” is not a piece.
fen-turn = The side to move must be w, r or b.
fen-counter = Only the two move counters may follow the side to move.
fen-no-general = { $side } has no general.
fen-too-many = { $side } has too many of this piece: { $role }.
fen-unreachable = A { $piece } can never reach { $point }.
fen-shared = Two pieces stand on { $point }.
fen-facing = The generals face each other.
fen-in-check = { $side } is in check, but is not to move.

## Xiangqi: playing

versus = { $red } – { $black }
waiting-for = Waiting for someone to play { $side }
invite = Send the play link to a friend. The game starts when they join.
join-title = Take the free seat
your-name = Your name at this board
join = Join
your-move = Your move, { $side }
your-move-in-check = Check! Your move, { $side }
to-move = { $side } to move
to-move-in-check = Check! { $side } to move
you = you
connected = connected
away = away
seat-free = free seat
watchers = { $n } watching
type-move = Type a move: h2e2 or C2=5
make-move = Move
move-list = Moves
no-moves = No moves yet.
takeback = Take back
offer-draw = Offer draw
abort = Abort
resign = Resign
resign-question = Resign this game?
resign-yes = Yes, resign
resign-no = Play on
accept = Accept
decline = Decline
rematch = Rematch
rematch-ready = A rematch is ready.
offers-draw = { $side } offers a draw.
asks-takeback = { $side } asks to take back a move.
declined-draw = { $side } declined the draw.
declined-takeback = { $side } declined the takeback.
flip = Flip the board
pieces = Pieces
characters = Characters
symbols = Symbols
notation = Notation
chinese = Chinese
vietnamese = Vietnamese
wxf = WXF
iccs = ICCS
play-from-here = Play from here
warning-repetition = This position has been repeated. A third time is a draw.
warning-perpetual-check = Warning: { $loser } keeps giving check with the { $by }, and must vary. If the position comes a third time, { $winner } wins by the rule on perpetual check.
warning-perpetual-chase = Warning: { $loser } keeps chasing the { $chased } with the { $by }, and must vary. If the position comes a third time, { $winner } wins by the rule on perpetual chase.
warning-no-capture = Without a capture, the game is drawn in { $n ->
    [one] 1 move.
   *[other] { $n } moves.
}
ended-checkmate = { $winner } wins by checkmate: { $loser }’s general cannot be saved.
ended-stalemate = { $winner } wins by stalemate: { $loser } has no legal move.
ended-resignation = { $winner } wins: { $loser } resigned.
ended-timeout = { $winner } wins: { $loser } ran out of time.
ended-timeout-draw = Draw: one side ran out of time, but the other has no piece that can attack.
ended-perpetual-check = { $winner } wins: { $loser } gave perpetual check with the { $by }.
ended-perpetual-chase = { $winner } wins by perpetual chase: { $loser } chased the { $chased } with the { $by }.
ended-agreement = Draw by agreement.
ended-aborted = The game was aborted, and has no result.
ended-repetition = Draw by repetition.
ended-no-capture = Draw: { $n } moves each without a capture.
ended-material = Draw: neither side has a piece left that can attack.
seats-taken = Both seats are taken.
still-waiting = The game starts when the other player has joined.
not-your-turn = It is not your turn.
nothing-to-take-back = You have no move to take back.
nothing-to-accept = That offer does not stand, so there is nothing to accept.
which-offer = Two offers stand. Name one with offer=draw or offer=takeback.
too-late-to-abort = Both sides have moved, so the game can no longer be aborted.
nothing-to-decline = There is no offer to decline.
no-hints = There are no hints in a game between two people.
typed-move = “{ $text }”: { $cause }
move-missing = No move, cell or action was sent. Write a move like h2e2, C2=5 or 炮二平五.
move-unreadable = That is not a move. Write one like h2e2, C2=5 or 炮二平五.
move-impossible = No piece can make that move.
move-ambiguous = That could be any of these moves: { $moves }.
illegal-no-piece = There is no piece on { $point }.
illegal-not-yours = That piece belongs to the other side.
illegal-own-piece = A piece of the same side stands there.
illegal-shape = The { $role } does not move like that.
illegal-blocked = Another piece blocks the way.
illegal-leg = The horse is blocked: a piece stands on its leg, the first point of its way.
illegal-eye = The elephant is blocked: a piece stands on its eye, the point between.
illegal-river = An elephant cannot cross the river.
illegal-palace = The { $role } cannot leave the palace.
illegal-screen = A cannon captures only by jumping exactly one piece, its screen.
illegal-backward = A soldier never moves backward.
illegal-sideways = A soldier moves sideways only after crossing the river.
illegal-still-in-check = The general is in check, and that move does not save it.
illegal-into-check = That move would put the general in check.
illegal-facing = The two generals may not face each other on an open file.

## Xiangqi: records and reviews

record-result = Game record: { $result }
red-wins = Red wins
black-wins = Black wins
draw = a draw
no-result = no result given
record-only = This is an imported record. To make moves, use “Play from here”.
about-record = About this record
has-comment = Has a comment
has-variations = Has variations
variations-here = Instead of this move:
termination-resignation = Resignation
termination-timeout = Time ran out
termination-agreement = Agreement
termination-aborted = Aborted
termination-checkmate = Checkmate
termination-stalemate = Stalemate
termination-perpetual-check = Perpetual check
termination-perpetual-chase = Perpetual chase
termination-repetition = Repetition
termination-no-capture = No-capture limit
termination-material = No piece left to attack with
# A record’s tags, by their names in PGN. Any other is shown as it is.
tag-Red = { red }
tag-Black = { black }
tag-Event = Event
tag-Date = Date
tag-Site = Place
tag-Title = Title
tag-Round = Round
tag-Opening = Opening
tag-RedElo = Red’s rating
tag-BlackElo = Black’s rating
tag-RedTime = Red’s time
tag-BlackTime = Black’s time
tag-TimeControl = Time control
tag-Variation = Variation
tag-Annotator = Annotator
tag-Author = Author
tag-Termination = Ending
tag-RedTeam = Red’s team
tag-BlackTeam = Black’s team
variations = The file also holds { $n ->
    [one] 1 variation that was
   *[other] { $n } variations that were
} not kept.
variation-cut = A variation is cut at move { $number }, where “{ $text }” cannot be played.
variation-damaged = A variation is cut at move { $number }, where the file is damaged.
variations-cut = { $n ->
    [one] 1 more variation is
   *[other] { $n } more variations are
} cut.
record-diagram = A general is missing, so this can be read but not played.
record-unreadable = The record cannot be read. { $cause }
record-unreadable-line = The record cannot be read at line { $line }. { $cause }
record-unreadable-move = The record cannot be read at move { $number }. { $cause }
record-unreadable-move-line = The record cannot be read at move { $number }, on line { $line }. { $cause }
record-unreadable-byte = The record cannot be read at byte { $byte }. { $cause }
record-one-of-several = { $cause } That is game { $game } of the { $n } in the file, and another can be picked by its number.
record-too-deep = Its variations are nested more than { $most } deep.
record-too-long = It has more than { $most } moves, with its variations.
record-too-large = One game takes more than { $most } MiB.
record-too-many = It holds more than { $most } games.
record-unknown-format = It is in a format that Qipan does not know. Save it as PGN, WXF, XQF, CBR or DhtmlXQ.
record-no-game = It holds no game and no position.
record-no-such-game = There is no such game in it: it holds { $n }.
record-unclosed = A comment, variation or field is never closed.
record-damaged = The file is cut off or damaged.
review = Review the game
reviewing = Reviewing…
review-graph = A graph of who stood better after each move
review-legend = The higher the line, the better for Red. ?! inaccuracy, ? mistake, ?? blunder. Click one to see the better move.
review-verdict = { $played } was { $fault }: { $before } → { $after }
review-better = Better was
review-punishment = Punished
review-step = In the engine's line: { $text }
no-review = A review needs both generals on the board, and no more than { $most } moves.
accuracy = Accuracy { $n }%
next-mistake = Next mistake
try-again = Try again
show-better = Show better
try-prompt = Find a better move for { $side } than { $played }.
try-wrong = { $text } is not it. Try another move.
try-best = Yes! { $text } is the best move.
try-as-good = Yes! { $text } is about as good as the best move.
analysis = The engine's lines
analysis-start = Analyse
analysis-stop = Stop
analysis-starting = Thinking…
analysis-depth = Depth { $n }…
analysis-finished = Depth { $n }
analysis-none = Nothing to analyse
analysis-bar = Red's expected score: { $n } of 100
analysis-add = Add this line to the moves
inaccuracy = an inaccuracy
mistake = a mistake
blunder = a blunder

## Xiangqi: the rules

xiangqi-rule-goal = Red moves first. You win by leaving your opponent with no legal move, usually by attacking their general so that it cannot be saved. A piece captures by moving onto an enemy piece.
xiangqi-rule-board = Pieces stand on the crossings. The river divides the board, and the crossed square at each end is a palace.
xiangqi-rule-general = One point along a line, and never out of its palace.
xiangqi-rule-advisor = One point diagonally, and never out of its palace.
xiangqi-rule-elephant = Exactly two points diagonally, and never across the river. A piece on the point between blocks it.
xiangqi-rule-horse = One point along a line, then one diagonally outward. A piece on that first point blocks it.
xiangqi-rule-chariot = Any distance along a line, over empty points. It is the strongest piece.
xiangqi-rule-cannon = Moves like the chariot, but captures only by jumping exactly one piece of either colour.
xiangqi-rule-soldier = One point forward. Once across the river, also one point sideways. Never back.
xiangqi-rule-facing = You may not leave your general under attack (in check), or facing the other general with nothing between them.
xiangqi-rule-repetition = When a position comes a third time, a side that kept checking, or kept chasing one piece, loses; otherwise it is a draw. So are 60 moves each without a capture, and a board with no attacking piece.
xiangqi-rule-clicks = Click a piece to see where it can go, then click the point; or drag it there. While you wait, you may choose one premove in the same way: it is played when your turn comes, if it is legal then, and a click on the board cancels it. Clocks start once each side has moved.

## Collections

several-games = The file holds { $n } games.
this-game = This is game { $n }.
all-games = All games
previous-in-file = Previous
next-in-file = Next
same-position = Games with this position
collection-of = { $n } games
to-game = To the game
games-listed = Reading the games: { $n } so far
label-q = Player, event or opening
search = Search
find-position = Find a position (FEN)
games-found = { $n ->
    [0] No game matches
    [one] 1 game
   *[other] { $n } games
}
games-reaching = { $n ->
    [0] No game reaches this position
    [one] 1 game reaches this position
   *[other] { $n } games reach this position
}
games-broken = { $n ->
    [one] Game { $numbers } cannot be read.
   *[other] { $n } games cannot be read: { $numbers }
}
game-number = Game { $n }
game-length = { $n ->
    [0] no moves
    [one] 1 move
   *[other] { $n } moves
}
game-broken = cannot be read
game-broken-at = cannot be read at “{ $text }”
page-of = Page { $page } of { $pages }
go-to-page = Go
previous-page = Previous
next-page = Next
explorer = Opening explorer
explorer-start = Start
explorer-back = Back
next-move = Next move
next-move-games = Games
next-move-results = Red / drawn / Black
no-next-move = No game goes on from here.
move-results = Games: { $n }. Red wins: { $red }. Draws: { $draws }. Black wins: { $black }.

## The position editor

editor = Position editor
edit-position = Edit this position
editor-help = Choose a piece and press points to place it. Pressing it again takes it off. With the arrows chosen, press a piece and then any point.
editor-tools = What a press on the board does
editor-move = Move a piece
editor-remove = Remove a piece
editor-turn = The side to move
editor-turn-red = Red first
editor-turn-black = Black first
editor-clear = Clear
editor-reset = Reset
editor-flip = Flip
editor-load = Load FEN
editor-playable = This position can be played.
editor-unplayable = This position cannot be played.
editor-selected = { $piece } on { $point } selected.
editor-placed = { $piece } placed on { $point }.
editor-removed = { $piece } removed from { $point }.
import-as-study = Import as a study

## Studies

study = Study
new-study = New study
untitled = Untitled
label-title = Title of the study
study-sources = Fill in one of these, or none for the opening position. A file of several games gives a chapter for each.
game-link = Or the link of a game or a study
copy-study = Copy as my own study
to-source = Where this chapter came from
chapters = Chapters
chapter-number = Chapter { $n }
chapter-count = { $n ->
    [one] 1 chapter
   *[other] { $n } chapters
}
label-chapter_name = Name of this chapter
add-chapter = Add a chapter
chapter-up = Move up
chapter-down = Move down
remove-chapter = Remove
bring-back = Bring back:
rename = Rename
edit = Edit
start-position = Start
more-moves = More moves
steps = Steps
step-first = Start of the chapter
step-previous = Previous move
step-next = Next move
step-last = End of the line
step-up = Previous variation
step-down = Next variation
ways-on = { $n } lines go on from here.
point-selected = { $point } is selected.
promote = Promote
delete-from-here = Delete from here
undo-delete = Undo delete
label-comment = Comment
comment-on = Comment:
marks = Marks
mark-good = Good move
mark-mistake = Mistake
mark-brilliant = Brilliant move
mark-blunder = Blunder
mark-interesting = Interesting move
mark-dubious = Dubious move
mark-equal = Equal position
mark-red-slightly = Red is slightly better
mark-black-slightly = Black is slightly better
mark-red-better = Red is better
mark-black-better = Black is better
mark-red-winning = Red is winning
mark-black-winning = Black is winning
draw-with = Draw
erase = Erase
colour-green = Green
colour-red = Red
colour-blue = Blue
colour-yellow = Yellow
said-arrow = { $colour } arrow from { $from } to { $to }.
said-ring = { $colour } ring on { $point }.
lead = Lead
lead-note = Watchers will follow you
you-lead = You lead
follow = Back to the leader
following = Following the leader
place-gone = The move or chapter that you were at is gone.
go-on-here = Go on from here
no-such-chapter = This study has no such chapter.
no-such-node = This chapter has no such move.
chapter-removed = That chapter has been removed. Bring it back to edit it.
node-deleted = That move has been deleted. Undo the deletion to edit it.
not-a-move = That needs a move, and this is the start.
last-chapter = A study needs one chapter at least.
too-many-chapters = A study holds up to { $most } chapters.
chapter-full = A chapter holds up to { $most } moves.
study-full = A study holds up to { $most } moves in all.
comment-too-long = A comment can have up to { $most } characters.
still-running = A game between two people can be studied once it has ended.
not-xiangqi = That link leads to neither a Xiangqi game nor a study.
keys-variations = Off the board: previous and next variation
study-rule-moves = Move a piece to add a move. Where a line goes on already, another move begins a variation. Promote makes a variation continue the line that it branches from.
study-rule-drawing = Drag with the right mouse button to draw an arrow, or right-click for a ring. Or choose a colour under Edit, and press two points, or one point twice. Drawing a shape again erases it.
study-rule-together = Everyone with the play link can edit, all at once. Those with the watch link follow the leader until they take a step of their own.

## Players

menu = Menu
my-games = My games
all-my-games = All my games
statistics = Statistics
leaderboard = Leaderboard
notify = Notify me of my turn
pages = Pages
page-number = Page { $n }
filter = Filter
filter-game = Game
filter-any = Any
filter-hidden = Hidden games
label-result = Result
result-win = Won
result-draw = Drawn
result-loss = Lost
list-hide = Hide
list-show = Show
no-games-listed = There are no such games.
download-games = Download my Xiangqi games (PGN)
download-data = Download my data (JSON)
against-people = Against people
against-computer = Against the computer
wins = Wins
draws = Draws
losses = Losses
win-rate = Win rate
streak = Wins in a row
best-time = Best time
best-without-flags = Best time without flags
recent-times = Recent times
times-plot = Times of the last wins
no-statistics = Finish a game of Xiangqi or Minesweeper, and its result will be counted here.
statistics-note = Minesweeper counts the standard levels, played without help.

## Accounts

account = Account
guest = Guest
guest-named = { $name } (guest)
sign-up = Create an account
sign-in = Sign in
sign-out = Sign out
sign-up-note = An account brings your games to every device, and gives you a Xiangqi rating. It keeps all that this browser has. Its name is public.
sign-in-note = What this browser has played as a guest joins your account.
label-password = Password
label-new_password = New password
password-note = At least { $n } characters. No e-mail is asked for, so keep it safe.
have-account = I have an account
no-account = I have no account yet
forgot-password = If you have forgotten your password, whoever runs this site can reset it.
public-page = My public page
change-password = Change the password
change-password-note = This signs your other devices out, and revokes your seat links.
password-changed = The password was changed.
delete-account = Delete my account
delete-account-note = Your list of games, statistics, rating and public page go for good. Your opponents keep their games, with your name in them. Nobody can take the name again.
delete-for-good = Delete it for good
name-taken = That name is taken. Choose another.
wrong-password = The name or the password is wrong.
bad-account-name = A name is 1 to { $most } letters or digits, in any script. Spaces and - _ . may follow the first.
bad-password-length = A password must have { $least } to { $most } characters.
no-signups = This site takes no new accounts. You can play without one.
not-signed-in = You are not signed in.
no-such-player = There is no such account.
too-many-signups = Too many accounts have come from your address. Wait a moment.
too-many-guesses = Too many wrong passwords have come from your address. Wait a minute.

## Ratings

rating = Rating
deviation = Deviation
rated-games = Rated games
rating-plot = Rating over time
provisional-note = A rating with “?” is not yet certain. It settles with more games.
public-games = Public games
no-public-games = Rated games, and those from the lobby, will be listed here.
member-since = Member since
ranking-place = Place
no-ratings = Nobody has played a rated game yet.
rated = Rated
unrated = Not rated
rated-note = This game is rated, and has no takebacks.
sign-in-to-join = Sign in to join
sign-in-for-rating = Sign in to play for a rating
account-needed = A rated game needs an account. Sign in first.
rated-needs-two = A rated game is between two people.
rated-takeback = A rated game has no takebacks.
rated-seat = In a rated game only its own account may use a seat. Sign in on this device instead.
usual-start-needed = Rated games and those in the lobby begin from the usual position.

## The lobby

lobby = Lobby
play-anyone = Play anyone
usual-side = Red (either, against anyone)
label-days = Or a slow game
no-days = No
days-per-move = { $n ->
    [one] 1 day a move
   *[other] { $n } days a move
}
hours-per-move = { $hours } h a move
days-and-hours = { $days }d { $hours }h
no-clock = No clock
days-zero = The days for a move must be above 0, and at most { $most }.
days-and-minutes = Give days for each move, or minutes for the game, but not both.
open-games = Open games
open-game-count = Open games: { $n }
running-games = Being played
seat-left-red = you play Red
seat-left-black = you play Black
your-game = Yours
nobody-there = Nobody else is waiting just now.
refresh-lobby = Refresh the lobby
waiting-for-anyone = Waiting for an opponent
listed-in-lobby = Your game is in the lobby. It starts when somebody joins.
first-move-due = Without a first move, the game is aborted in
opponent-gone = Your opponent has been gone for a minute.
claim-win = Claim the win
claim-draw = Call a draw
not-gone = That is possible once your opponent has been gone for a minute of a game with a clock.
ended-abandonment = { $winner } wins: { $loser } left the game.
ended-abandonment-draw = Draw: one side left the game.
termination-abandonment = A player left
seek-taken = Sorry, that game is no longer open. Pick another, or open your own.
seek-own = That game is your own. It waits for somebody else.
too-many-seeks = You have { $most } open games already. Abort one first.
both-and-anyone = To play anyone, take one side only.
anyone-elsewhere = To play anyone, go to the lobby.
no-lobby = This site has no lobby. Send a friend the link to a game instead.
mute-chat = Mute the chat
unmute-chat = Unmute the chat
chat-muted = You have muted your opponent.
block-opponent = Block this player
block = Block
unblock = Unblock
blocked-players = Blocked players
blocks-note = You and these players are never paired, and cannot join each other’s games. They are not told.
go-back = Go back
blocked = You cannot play this opponent.
no-opponent = You have no opponent in that game.
too-many-blocks = You can block at most { $most } players.

## Tournaments

tournament = Tournament
new-tournament = New tournament
create-tournament = Create the tournament
tournament-explained = A Xiangqi evening from one link. Players join with just a name, and you need not play.
tournament-invitation = You are invited to a Xiangqi tournament.
tournament-name = Name of the event
label-system = System
label-rounds = Rounds
label-pause = Seconds between rounds
label-first_move = Seconds for the first move
pause-explained = With no pause, you start each round yourself. Who misses their first move forfeits: after two minutes, unless you say otherwise.
swiss = Swiss
round-robin = Round robin
swiss-rounds = { $n ->
    [one] Swiss, 1 round
   *[other] Swiss, { $n } rounds
}
first-move-within = First move within
open-for-entries = Open for entries
round-number = Round { $n }
round-of = Round { $round } of { $rounds }
finished-all-rounds = { $n ->
    [one] Finished after 1 round
   *[other] Finished after { $n } rounds
}
finished-no-pairing = Finished early: in another round, somebody would meet an opponent again or get a second bye
finished-all-met = Finished: all who are here have met
finished-too-few = Finished early: fewer than two players are left
finished-by-organiser = Finished by the organiser
next-round-in = The next round starts in
games-running = { $n ->
    [one] 1 game is being played
   *[other] { $n } games are being played
}
organiser-starts = The organiser starts the next round
scan-to-join = Scan to join
join-tournament = Join
play-too = Play too
withdraw = Withdraw
return-to-tournament = I am back
you-are-present = You are in. When a round starts, this page takes you to your board.
you-are-paused = You are paused, and will not be paired until you are back.
you-are-withdrawn = You have withdrawn.
you-are-removed = The organiser has removed you from this tournament.
your-pairing = Board { $board }: you are { $side }, against { $opponent }.
your-wooden-pairing = Board { $board }, a wooden one: you are { $side }, against { $opponent }. Tell the organiser the result.
your-bye = You have a bye in this round.
to-your-board = Go to your board
your-last-game = Your last game
back-to-tournament = Back to the tournament
refresh-tournament = Refresh the tournament
entrants = Players
entrant-count = { $n ->
    [one] 1 player
   *[other] { $n } players
}
standings = Standings
placing = Place
points = Points
buchholz = Buchholz
buchholz-short = Buch.
sonneborn-berger = Sonneborn-Berger
sonneborn-berger-short = SB
attendance-paused = paused
attendance-withdrawn = withdrawn
attendance-removed = removed
pairings-of = Pairings of round { $n }
board-column = Board
board-number = Board { $n }
watch-board = watch
wooden-board = wooden board
overrule = Being played. Overrule it
by-forfeit = forfeit
bye = bye
wall = The boards of this round
cross-table = Cross table
row-number = No.
side-short-red = R
side-short-black = B
cross-table-by-round = Each square has the points scored, the colour played (Red or Black) and the opponent’s number.
cross-table-by-opponent = Each square has the points scored against the player of that number, and the colour played (Red or Black).
cross-table-apart = Show the cross table
all-games-pgn = All games (PGN)
standings-csv = Standings (CSV)
organise = Organise
start-round = Start round { $n }
finish-tournament = Finish the tournament
finish-question = Finish now? No more rounds can be played.
notice-for-all = A notice for everyone
post-notice = Post
results-of = Results of round { $n }
results-explained = Press a result to enter or correct it. It changes the standings, never a rating, and ends an unrated game that is still being played.
no-device = no device
player-without-device = A player who has no device
enter-player = Enter
pause-entrant = Pause
resume-entrant = Bring back
remove-entrant = Remove
new-seat-link = New seat link
entrant-link-note = Whoever opens this plays as them, in place of their old device. A new link ends this one.
organiser-link = Organise on another device
organiser-link-note = Whoever opens this can organise too. Keep it off the projector.
tournament-watch-note = It shows the tournament, and lets nobody join.
organiser-seat-explained = This link lets you organise the tournament on this device too.
entrant-seat-explained = This link lets you play on this device as { $name }, in place of any other device.
forfeit-due = Without a first move, the game is forfeited in
ended-forfeit = { $winner } wins: { $loser } made no first move.
paused-by-forfeit = A forfeit pauses you. To be paired again, go back to the tournament and say that you are back.
ended-by-organiser = The organiser has entered this game’s result.
termination-forfeit = No first move
termination-adjudication = Decided by the organiser
not-in-tournament-game = A tournament game has no takeback, abort, rematch or change of name.
not-organiser = Only the organiser can do that.
entrant-name-missing = Give a name to play under.
entrant-name-taken = Somebody in this tournament has that name. Choose another.
no-such-entrant = The tournament has no such player.
no-such-board = That round has no such board.
not-entered = You have not joined this tournament.
tournament-full = The tournament is full: it takes { $most } players.
rated-tournament = In a rated tournament everyone signs in, so it has no seat links and no players without a device.
already-entered = This browser plays in the tournament already, under another name.
too-few-entrants = A round needs at least two players who are not paused.
round-is-running = This round still has games without a result.
tournament-over = The tournament is over.

## Xiangqi: hints

hint-move = Try { $text }: move the { $role } { $way }, from { $from } to { $to }.
hint-capture = Try { $text }: the { $role } on { $from } takes the { $taken } on { $to }.
hint-piece = Move the { $role } on { $point }, ringed on the board.
way-forward = forward
way-back = back
way-left = to the left
way-right = to the right

## Xiangqi: puzzles

puzzle = Puzzle
puzzles = Mating puzzles
puzzles-explained = { $n } mates in one to five moves. The next one suits your rating, and those that you miss come back.
next-puzzle = Next puzzle
daily-puzzle = Puzzle of the day
puzzle-rating = Your puzzle rating:
solved-at-once = Solved at the first try:
own-puzzle = Your own position
puzzle-for-you = A puzzle for you
puzzle-fen = A position in which the side to move mates (FEN)
solve = Solve it
make-puzzle = Solve as a puzzle
puzzle-link = Puzzle link
puzzle-link-note = Whoever opens it gets a try of their own.
mate-in = Mate in { $n }
follow-line = Find the moves
to-mate = { $side } to move and mate in { $n }
right-so-far = Right. The reply is { $reply }. Go on.
task-missed = Not that move
wrong-move = { $text } is not the move here.
refuted = After { $text } comes { $reply }, and there is no mate in time.
solution = Solution
task-revealed = The solution is on the board
solution-is = Step through it: { $moves }
task-solved = Solved
all-solved = All solved. Well done!
tasks = Tasks
tasks-solved = { $n } of { $of } solved
next-task = Next
already-solved = This one is solved.
retry-first = Press “{ try-again }” first.
no-such-task = There is no task of that number.
no-mate = No mate by the side to move was found, in up to { $most } moves and { $millions } million positions.
puzzle-rule = In a mating puzzle, any move that still mates in the moves left is right, and the server plays the longest defence. A wrong move, a hint or the solution makes it count as missed.

## Xiangqi: lessons

learn = Learn Xiangqi
lessons-explained = Short lessons on the board, in which you learn by moving.
all-lessons = All lessons
next-lesson = Next:
lesson-done = done
first-game = Play the computer, level 1
lesson-chariot = The chariot
lesson-chariot-1 = Pieces stand on the crossings. The chariot (red 俥, black 車) runs any distance along a line. Press it, and then the black soldier to take it.
lesson-chariot-2 = Now you are Black. The chariot goes sideways too, but never over a piece. Take the red horse.
lesson-general = The general and the palace
lesson-general-1 = The general (red 帥, black 將) steps one point along a line. Lose it, and you lose the game. Take the soldier that attacks it.
lesson-general-2 = The general never leaves its palace: the nine points of the crossed square. From this corner it has two moves. Make one.
lesson-advisor = The advisor
lesson-advisor-1 = The advisor (red 仕, black 士) steps one point diagonally, along the lines of the palace. Take the soldier with it.
lesson-advisor-2 = It stays in the palace too. From the middle it guards all four corners. Take the red soldier.
lesson-elephant = The elephant and the river
lesson-elephant-1 = The elephant (red 相, black 象) goes exactly two points diagonally. Take the soldier.
lesson-elephant-2 = The river divides the board, and no elephant crosses it. So the horse is safe. Take what you can reach.
lesson-elephant-3 = A piece on the point between, the elephant’s eye, blocks it. Only one of the two soldiers can be taken. Take it.
lesson-horse = The horse
lesson-horse-1 = The horse (red 傌, black 馬) goes one point along a line, and then one diagonally outward. Take the soldier.
lesson-horse-2 = It does not jump: a piece on that first point, its leg, blocks it. So the chariot is safe. Take the piece that is not.
lesson-cannon = The cannon and its screen
lesson-cannon-1 = The cannon (red 炮, black 砲) moves like a chariot. Slide it sideways to the middle of the board, its favourite place.
lesson-cannon-2 = To capture, it must jump exactly one piece: its screen. Use your soldier as the screen, and take the chariot.
lesson-cannon-3 = The screen can be of either colour, and is not harmed. Take the red chariot.
lesson-soldier = The soldier
lesson-soldier-1 = The soldier (red 兵, black 卒) moves and takes one point forward. Cross the river with it.
lesson-soldier-2 = Across the river it can go sideways too. Take the horse.
lesson-soldier-3 = A soldier never goes back, and never becomes another piece. Take the cannon.
lesson-facing = The facing generals
lesson-facing-1 = The two generals may never face each other with nothing between them. So yours cannot step to the left. Make another move.
lesson-facing-2 = That makes your general a weapon: it keeps Black’s off the middle. Attack Black’s general with the chariot, and it has nowhere to go.
lesson-check = Check
lesson-check-1 = A move that attacks the general is a check. Give one with the chariot.
lesson-check-2 = You are in check, and must answer at once: take the attacker, block it or step away. Save your general.
lesson-check-3 = Against a cannon there are two more ways: move its screen away, or add a second one. Get out of check.
lesson-mate = Mate and stalemate
lesson-mate-1 = A check that has no answer is mate, and wins. One chariot keeps the general on its back line. Mate with the other.
lesson-mate-2 = Whoever has no move loses too, even if not in check: that is stalemate. Leave Black no move.
lesson-patterns = The basic mates
lesson-patterns-1 = The cannon behind the horse: the horse guards both sides of the general, and is a screen as well. Mate.
lesson-patterns-2 = Double cannons: one is the other’s screen, and a piece that blocks becomes a screen for the first. Mate.
lesson-patterns-3 = The smothered mate: Black’s own advisors shut the general in, and one of them is your screen. Mate.
lesson-patterns-4 = Two chariots take turns: one holds a line while the other checks on the next. Mate in two moves.
lesson-perpetual = Perpetual check and chase
lesson-perpetual-1 = Whoever checks without end loses, when the position comes a third time. Step up and back down, twice, and Black has lost.
lesson-perpetual-2 = Chasing one unprotected piece without end loses too. Move the cannon one point right and back again, twice.
lesson-perpetual-3 = The rule binds you too. Check on the last line, and then on the one before it. Then you must vary: take the soldier.
lesson-notation = Reading a move
lesson-notation-1 = Each side counts the files from its own right. C2=5 says: the Cannon on file 2 goes sideways (=) to file 5. Play it.
lesson-notation-2 = + is forward, and - is back. H8+7 says: the Horse on file 8 goes forward to file 7. Play it for Black.
lesson-notation-3 = If a piece stays on its file, the last number counts its steps. R is the chariot, or Rook. Play R1+1.

## Homework

homework = Homework
set-homework = Set homework
homework-explained = Each chapter of a study becomes a task. You get one link for your pupils, and see how they do.
study-link = The link of a study
choose-study = Use this study
homework-title = Title
task-mate = Mate, in any way
task-line = Follow the chapter’s main line
task-skip = Leave it out
pupils-read = Pupils will read:
task-count = Xiangqi tasks to solve: { $n }
pupil-count = Pupils: { $n }
pupil = Pupil
total-solved = Solved
go-on = Go on
coach-sees = Your coach sees your moves. Other pupils do not.
my-results = My results
results = Results
refresh-results = Refresh the results
results-legend = The number is that of the tries, and a tick means solved.
solved-at-try = Solved at try { $n }
unsolved-after = Not solved. Tries: { $n }
not-tried = Not tried
wrong-moves = The tasks, and wrong moves
no-pupils = Nobody has begun yet. Results will appear here as they come.
pupils-link = The link for your pupils
results-link = Results link
results-link-note = It shows everybody’s results on any device. Keep it from your pupils.
try-as-pupil = Try it as a pupil
not-a-study = Give the link of a study.
no-tasks = Homework needs one chapter at least.
in-chapter = Chapter { $n }: { $cause }
line-length = A line to follow must have 1 to { $most } moves, of both sides together.
pupil-name-missing = Give your name, so that your coach knows you.
pupil-name-taken = Another pupil has that name. Add a letter, or go on in the browser that you began in.
homework-full = This homework is full: it takes { $most } pupils.
