NB. Evaluates each call of a function answer. The protocol is in src/executor/function.rs.

0!:0 <(2!:5 'GOLFCHECK_FOLDER') , '/named.ijs'

cocurrent 'golfcheck'
coinsert 'base'
libc =: unxlib 'c'
NB. A verb cannot be an argument or a result, so a function travels as this mark and its definition.
MARK =: s: <'function'
is_function =: (< MARK) -: {.@,
unescape =: 3 : 0
  parts =. <;._1 '\' , y
  , (> {. parts) , ; (2&}. ,~ a. {~ dfh@(2&{.))&.> }. parts
)
NB. Items of one shape and kind make an array. Others stay in boxes.
pack =: 3 : 'if. 1 = # ~. ($ ; 2 32 = 3!:0)&> y do. > y else. , y end.'
invoke =: 4 : 0
  callee =. (1 {:: x) 5!:0
  if. 1 = 4!:0 <'callee' do.
    result =. (> {. y) callee
  elseif. 2 = # y do.
    result =. (0 {:: y) callee > {: y
  elseif. 2 > # y do.
    result =. callee > {. y , < ''
  else.
    'a verb takes one argument or two' 13!:8 ] 3
  end.
  if. 4!:0 <'result' do. MARK ; < 5!:1 <'result' else. result end.
)
wire =: 3 : 0
  if. (2 131072 262144 e.~ 3!:0 y) *. 2 > # $ y do.
    's' , (": # text) , LF , text =. , 8 u: y
  elseif. # $ y do.
    '[' , LF , (; <@wire"_1 y) , ']' , LF
  elseif. L. y do.
    wire > y
  else.
    digits =. (":!.17 y) rplc '_' ; '-' ; 'r' ; '/'
    ('ifr' {~ ('/' e. digits) { (8 = 3!:0 y) , 2) , (digits rplc (y e. _ __) # '-' ; 'inf') , LF
  end.
)
reply =: 3 : 0
  (libc , ' write > x i *c x') 15!:0 ] 3 ; (y , LF) ; >: # y
  0 < (libc , ' read > x i *c x') 15!:0 ] 3 ; (, ' ') ; 1
)
answer_call =: 3 : 0
  try.
    result =. ". 1!:1 <'/dev/stdin'
    if. is_function result do. 'function' return. end.
    'value' [ (wire result) 1!:2 <'/dev/fd/4'
  catch.
    'threw' [ stderr 13!:12 ''
  end.
)
serve =: 3 : 0
  if. -. (4!:0 <y , '_base_') e. 1 3 do. exit 1 [ reply 'invalid' [ stderr 'the source defines no verb' end.
  f =: MARK ; < 5!:1 <y , '_base_'
  line =. 'ready for calls'
  while. reply line do. line =. answer_call '' end.
)
serve 2!:5 'GOLFCHECK_FUNCTION'
