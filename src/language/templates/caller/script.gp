\\ Evaluates each call of a function answer. The protocol is in src/executor/function.rs.

install("read", "lLsL", "golfcheck_read");
install("write", "lLsL", "golfcheck_write");
golfcheck_reply(line) = golfcheck_write(3, Str(line, "\n"), #line + 1); golfcheck_read(3, " ", 1) > 0;
golfcheck_wire(value) = {
  my(kind = type(value));
  if(kind == "t_INT", Str("i", value, "\n"),
    kind == "t_FRAC", Str("r", value, "\n"),
    kind == "t_REAL", strjoin(strsplit(strprintf("f%.17e\n", value), " ")),
    kind == "t_STR", Str("s", #value, "\n", value),
    kind == "t_MAT", golfcheck_wire([value[row,] | row <- [1..#value~]]),
    setsearch(["t_COL", "t_LIST", "t_VEC", "t_VECSMALL"], kind),
      Str("[\n", strjoin(apply(golfcheck_wire, Vec(value))), "]\n"),
    golfcheck_wire(Str(value)));
}
golfcheck_answer_call(callee) = {
  my(result = eval(Str("(f)->", readstr("/dev/stdin")[1]))(callee), file);
  if(type(result) == "t_CLOSURE", return("function"));
  file = fileopen("/dev/fd/4", "w");
  filewrite1(file, golfcheck_wire(result));
  fileclose(file);
  "value";
}
golfcheck_report(problem) = {
  warning(problem);
  if(#strsplit(Str(problem), "too many parameters") > 1, "unfit", "threw");
}
golfcheck_serve(callee) = {
  my(line = if(type(callee) == "t_CLOSURE", "ready for calls", "invalid"));
  while(golfcheck_reply(line),
    line = iferr(golfcheck_answer_call(callee), problem, golfcheck_report(problem)));
}
read(Str(getenv("GOLFCHECK_FOLDER"), "/named.gp"));
golfcheck_serve(eval(getenv("GOLFCHECK_FUNCTION")));
