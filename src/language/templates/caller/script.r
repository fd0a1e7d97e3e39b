# Evaluates each call of a function answer. The protocol is in src/executor/function.rs.
#
# An answer may redefine any function or operator, so this code looks past the global ones.
local(envir = new.env(parent = baseenv()), {
  # R cannot open a socket that it was given, so `cat` stands between.
  requests <- pipe("exec cat <&3", "rb")
  replies <- pipe("exec cat >&3", "wb")
  folder <- dirname(Sys.getenv("GOLFCHECK_SOURCE"))

  reply <- function(line) {
    flush(stdout())
    writeLines(line, replies)
    flush(replies)
    length(readBin(requests, "raw")) > 0
  }

  refuse <- function(text) {
    message(text)
    reply("invalid")
    quit(status = 1)
  }

  number_lines <- function(numbers) {
    short <- sprintf("%.15g", numbers)
    digits <- ifelse(is.na(numbers) | as.numeric(short) == numbers, short, sprintf("%.17g", numbers))
    is_whole <- is.finite(numbers) & numbers == trunc(numbers) & abs(numbers) <= 2^53
    ifelse(is_whole, sprintf("i%.0f\n", numbers), sprintf("f%s\n", digits))
  }

  # The wire form of each item of a vector.
  item_lines <- function(vector) {
    if (is.complex(vector) && all(Im(vector) == 0)) vector <- Re(vector)
    if (is.raw(vector)) vector <- as.integer(vector)
    is_missing <- is.na(vector)
    if (is.logical(vector)) {
      lines <- sprintf("b%s\n", vector)
    } else if (is.numeric(vector)) {
      lines <- rep("n\n", length(vector))
      lines[!is_missing] <- number_lines(as.double(vector[!is_missing]))
    } else {
      text <- as.character(vector)
      lines <- paste0("s", nchar(text, "bytes"), "\n", text, recycle0 = TRUE)
    }
    replace(lines, is_missing, "n\n")
  }

  wire <- function(value) {
    if (is.null(value)) {
      "n\n"
    } else if (is.matrix(value) && length(value) > 1) {
      c("[\n", unlist(lapply(seq_len(nrow(value)), function(row) wire(value[row, ]))), "]\n")
    } else if (is.list(value) && !is.null(names(value))) {
      c("{\n", unlist(Map(c, item_lines(names(value)), lapply(value, wire))), "]\n")
    } else if (is.list(value)) {
      c("[\n", unlist(lapply(value, wire)), "]\n")
    } else if (length(value) == 1) {
      item_lines(value)
    } else {
      c("[\n", item_lines(value), "]\n")
    }
  }

  serve <- function(f) {
    input <- file("/dev/stdin", "rb", raw = TRUE)
    call <- str2lang(readLines(input, warn = FALSE))
    close(input)
    value <- eval(call, list(f = f), baseenv())
    if (is.function(value)) {
      return("function")
    }
    lines <- wire(value)
    output <- file("/dev/fd/4", "wb", raw = TRUE)
    writeLines(lines, output, sep = "", useBytes = TRUE)
    close(output)
    "value"
  }

  show_error <- function(error) {
    text <- conditionMessage(error)
    message("Error: ", text)
    if (grepl("^unused argument|^attempt to apply non-function", text)) "unfit" else "threw"
  }

  # A syntax error is that of the source as it was written.
  tryCatch(parse(file.path(folder, "answer.r")), error = function(error) refuse(conditionMessage(error)))
  eval(parse(file.path(folder, "named.r")), globalenv())
  f <- eval(str2lang(Sys.getenv("GOLFCHECK_FUNCTION")), globalenv())
  # An operator is written as its name in quotes.
  if (is.character(f) && length(f) == 1 && nzchar(f)) f <- get0(f, globalenv(), "function")
  if (!is.function(f)) refuse("the source defines no function")

  line <- "ready for calls"
  while (reply(line)) line <- tryCatch(serve(f), error = show_error)
})
