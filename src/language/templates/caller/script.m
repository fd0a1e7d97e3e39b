% Evaluates each call of a function answer. The protocol is in src/executor/function.rs.

% A file that starts with a function is no script.
1;

% Octave cannot open an inherited socket, and would wait at exit for a helper that stayed.
function has_request = golfcheck_reply(line)
  fflush(stdout);
  [~, count] = system(["echo " line " >&3; dd bs=1 count=1 <&3 2>&1"]);
  has_request = !isempty(strfind(count, "1+0 records in"));
end

function golfcheck_serve(f)
  line = ifelse(is_function_handle(f), "ready for calls", "invalid");
  while golfcheck_reply(line)
    line = golfcheck_answer_call(f);
  end
end

function line = golfcheck_answer_call(f)
  try
    result = golfcheck_call(f);
    if is_function_handle(result)
      line = "function";
      return
    end
    text = golfcheck_wire(result);
    file = fopen("/dev/fd/4", "w");
    fwrite(file, text);
    fclose(file);
    line = "value";
  catch problem
    fprintf(stderr, "error: %s\n", problem.message);
    line = ifelse(endsWith(problem.message, "called with too many inputs"), "unfit", "threw");
  end
end

% A function that returns nothing leaves `ans` as it is.
function ans = golfcheck_call(f)
  ans = {}(1:0, 1:0, 1:0);
  eval([fileread("/dev/stdin") ";"]);
end

% Numbers make a row, and rows of one length make a matrix. Anything else stays in cells.
function list = golfcheck_list(varargin)
  list = varargin;
  if all(cellfun(@(item) isreal(item) && !ischar(item) && isrow(item), list))
    if all(cellfun(@isscalar, list))
      list = [list{:}];
    elseif size_equal(list{:})
      list = vertcat(list{:});
    end
  end
end

function text = golfcheck_wire(value)
  if iscell(value) && ndims(value) == 3
    text = "n\n";
  elseif ischar(value) && rows(value) < 2
    text = [sprintf("s%d\n", numel(value)) value];
  elseif !isvector(value) && !isempty(value) || ischar(value)
    text = golfcheck_wire(arrayfun(@(row) value(row, :), 1:rows(value), "UniformOutput", false));
  elseif iscell(value)
    text = ["[\n" cellfun(@golfcheck_wire, value, "UniformOutput", false){:} "]\n"];
  elseif !isscalar(value)
    text = golfcheck_wire(num2cell(value));
  elseif islogical(value)
    text = ifelse(value, "btrue\n", "bfalse\n");
  elseif !isreal(value)
    text = golfcheck_wire(num2str(value));
  else
    text = sprintf(ifelse(isinteger(value), "i%d\n", "f%.17g\n"), value);
  end
end

eval(fileread([getenv("GOLFCHECK_FOLDER") "/named.m"]));
golfcheck_serve(eval(getenv("GOLFCHECK_FUNCTION")));
