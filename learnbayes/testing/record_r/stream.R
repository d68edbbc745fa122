# Follow the random stream. Every script starts from set.seed(1), so that even one without a seed of
# its own can be repeated.

steps <- character()  # JSON for each statement that moved the stream
has_own_seed <- FALSE
has_drawn <- drew_unseeded <- FALSE
last_state <- seeded_state <- NULL  # after the last statement, and after the last set.seed

stream_state <- function() globalenv()$.Random.seed

move_stream <- function(state) {
  force(state)
  if (!is.null(stream_state())) rm(".Random.seed", envir = globalenv())
  if (!is.null(state)) assign(".Random.seed", state, globalenv())
}

watch_stream <- function() {
  set.seed(1)
  last_state <<- seeded_state <<- stream_state()
  after_seed <- function() {
    has_own_seed <<- TRUE
    seeded_state <<- stream_state()
  }
  call_of <- function(f) as.call(list(f))
  suppressMessages(trace("set.seed", call_of(note_draws), exit = call_of(after_seed), print = FALSE, where = baseenv()))
  # A change of generator gives a new state, but is no draw.
  after_kind <- function() seeded_state <<- stream_state()
  suppressMessages(trace("RNGkind", call_of(note_draws), exit = call_of(after_kind), print = FALSE, where = baseenv()))
}

# The state's first number names the generators, and the rest is the position.
note_draws <- function() {
  if (is.null(stream_state()) || identical(stream_state()[-1], seeded_state[-1])) return()
  has_drawn <<- TRUE
  if (!has_own_seed) drew_unseeded <<- TRUE
}

next_uniforms <- function() {
  state <- stream_state()
  on.exit(move_stream(state))
  stats::runif(2)
}

note_stream <- function(assigned) {
  force(assigned)
  # The script may have cleared the workspace, stream and all.
  if (is.null(stream_state())) move_stream(last_state)
  note_draws()
  seeds <- "set.seed" %in% reached && has_own_seed
  if (seeds || !identical(stream_state()[-1], last_state[-1])) {
    step <- list(line = json_atoms(place[1]), variables = json_texts(assigned), "next" = json_numbers(next_uniforms()))
    steps[length(steps) + 1] <<- json_object(step)
  }
  last_state <<- stream_state()
}

stream_json <- function() {
  json_object(list(
    kind = json_texts(RNGkind()),
    unseeded = json_atoms(drew_unseeded),
    steps = json_array(if (has_drawn) steps)
  ))
}
