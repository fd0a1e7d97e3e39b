row = function(spots, width) {
  wing = strrep("o", spots %/% 2)
  sprintf("%*s%s%-*s", width, wing, if (spots %% 2) "O" else "|", width, wing)
}
function(total) {
  count = max(1, ceiling(total / 23))
  for (spots in (total + 1:count - 1) %/% count) {
    outer = row(spots %/% 3, 3)
    middle = row(spots - spots %/% 3 * 2, 4)
    cat("    _V_\n  /(@I@)\\\n /", outer, "\\\n|", middle, "|\n \\", outer, "/\n  ''-!-''\n", sep = "")
  }
}
