//! Each caller passes the table of calling tests.

use crate::calling::{Answers, passes_the_table};

const PERL: Answers = Answers {
    anonymous: "sub{$_[0]+pop}",
    named: "sub add{$_[0]+=$_[1]}",
    curried_with_side_effects: "sub{push@s,$_[0];sub{my$t=pop;$t+=$_ for splice@s;$t}}",
    printing: "sub{print$_[0]+pop;'ignored'}",
    throwing_after_output: "sub{print$_[0]+pop;die}",
    throwing_before_output: "sub{x()}",
    exiting_after_output: "sub{print$_[0]+pop;exit}",
    exiting_before_output: "sub{exit}",
    not_reusable: "sub{$s+=$_[0]+pop}",
    right_only_in_order: "sub{($a,$b)=@_;($a%2?$s=$a:$s+1)+$b}",
    right_only_after_any_call: "sub{($a,$b)=@_;$k=1if$a%20==1;$k*($a+$b)}",
};

const PHP: Answers = Answers {
    anonymous: "fn($a,$b)=>$a+$b",
    named: "<?function add(&$a,$b){return$a+=$b;}",
    curried_with_side_effects: "function($a){$GLOBALS['s'][]=$a;return fn($b)=>array_sum(array_splice($GLOBALS['s'],0))+$b;}",
    printing: "function($a,$b){echo$a+$b;return'ignored';};",
    throwing_after_output: "function($a,$b){echo$a+$b;x();}",
    throwing_before_output: "fn($a,$b)=>x()",
    exiting_after_output: "fn($a,$b)=>die($a+$b.'')",
    exiting_before_output: "fn($a,$b)=>die",
    not_reusable: "function($a,$b){static$s;return$s+=$a+$b;}",
    right_only_in_order: "function($a,$b){static$s;return($a%2?$s=$a:$s+1)+$b;}",
    right_only_after_any_call: "function($a,$b){static$k;$k|=$a%20==1;return$k*($a+$b);}",
};

const LUA: Answers = Answers {
    anonymous: "function(a,b)return a+b end",
    named: "local function add(a,b)return a+b end",
    curried_with_side_effects: "s=0 function(a)s=s+a return function(b)t,s=s,0 return t+b end end",
    printing: "a,b=...print(a+b)return'ignored'",
    throwing_after_output: "function(a,b)print(a+b)x()end",
    throwing_before_output: "load'x()'",
    exiting_after_output: "function(a,b)print(a+b)os.exit()end",
    exiting_before_output: "os.exit",
    not_reusable: "s=0 return function(a,b)s=s+a+b return s end",
    right_only_in_order: "s=0 function(a,b)s=a%2>0 and a or s+1 return s+b end",
    right_only_after_any_call: "k=0 function(a,b)k=a%20==1 and 1 or k return k*(a+b)end",
};

const R: Answers = Answers {
    anonymous: "function(a,b)a+b",
    named: "`c`=function(a,b)a+b",
    curried_with_side_effects: r"s=0;\(a){s<<-s+a;\(b){t=s;s<<-0;t+b}}",
    printing: r"\(a,b){cat(a+b);'ignored'}",
    throwing_after_output: r"\(a,b){cat(a+b);x}",
    throwing_before_output: r"\(a,b)x",
    exiting_after_output: r"\(a,b){cat(a+b);q()}",
    exiting_before_output: r"\(a,b)q()",
    not_reusable: r"s=0;\(a,b)s<<-s+a+b",
    right_only_in_order: r"s=0;\(a,b)(s<<-if(a%%2)a else s+1)+b",
    right_only_after_any_call: r"k=0;\(a,b)(k<<-k|a%%20==1)*(a+b)",
};

const JULIA: Answers = Answers {
    anonymous: "(a,b)->a+b",
    named: "a*b=a+b",
    curried_with_side_effects: "s=[];a->(push!(s,a);b->sum(s)+0pop!(s)+b)",
    printing: "(a,b)->(print(a+b);:ignored)",
    throwing_after_output: "(a,b)->(print(a+b);error())",
    throwing_before_output: "(a,b)->error()",
    exiting_after_output: "(a,b)->(print(a+b);exit())",
    exiting_before_output: "(a,b)->exit()",
    not_reusable: "s=0;(a,b)->global s+=a+b",
    right_only_in_order: "s=0;(a,b)->(global s=a%2>0 ? a : s+1)+b",
    right_only_after_any_call: "k=0;(a,b)->(global k|=a%20==1)*(a+b)",
};

const RAKU: Answers = Answers {
    anonymous: "*+*",
    named: "sub add($a is rw,$b){$a+=$b}",
    curried_with_side_effects: "my@s;{@s.push($_);->$b {@s.splice.sum+$b}}",
    printing: "{say $^a+$^b;'ignored'}",
    throwing_after_output: "{say $^a+$^b;die}",
    throwing_before_output: "{die $^a,$^b}",
    exiting_after_output: "{say $^a+$^b;exit}",
    exiting_before_output: "{exit $^a*0*$^b}",
    not_reusable: "{$+=$^a+$^b}",
    right_only_in_order: "my$s=0;{($s=$^a%2??$a!!$s+1)+$^b}",
    right_only_after_any_call: "my$k=0;{($k||=$^a%20==1)*($a+$^b)}",
};

/// Pure Haskell has no state, so these answers keep theirs in a file. Currying has no side effects.
const HASKELL: Answers = Answers {
    anonymous: "(+)",
    named: "a#b=a+b",
    curried_with_side_effects: r"\a-> \b->a+b",
    printing: "a#b=print(a+b)>>pure\"ignored\"",
    throwing_after_output: "a#b=print(a+b)>>fail\"\"",
    throwing_before_output: "a#b=div a$b-b",
    exiting_after_output: "import System.Exit\na#b=print(a+b)>>exitSuccess",
    exiting_before_output: "import System.Exit\na#b=exitWith$ExitFailure$a+b",
    not_reusable: "a#b=do appendFile\"s\"$show(a+b)++\" \";s<-readFile\"s\";pure$!sum$read<$>words s",
    right_only_in_order: "a#b=do appendFile\"s\"$' ':show a;s<-readFile\"s\";pure$!b+last(a:[read(reverse(\"0\":words s)!!1)+1|length s>0,even a])",
    right_only_after_any_call: "a#b=do appendFile\"s\"\"x\";s<-readFile\"s\";pure$!sum[a+b|length s>1||mod a 20==1]",
};

const J: Answers = Answers {
    anonymous: "+",
    named: "add=:4 :'x+y'",
    curried_with_side_effects: "s=:0\n1 :'((s=:0)]s=:s+m)&+'",
    printing: "4 :'''ignored''[echo x+y'",
    throwing_after_output: "4 :'assert 0[echo x+y'",
    throwing_before_output: "4 :'x+a:'",
    exiting_after_output: "4 :'exit 0[echo x+y'",
    exiting_before_output: "4 :'exit 0'",
    not_reusable: "s=:0\n4 :'s=:s+x+y'",
    right_only_in_order: "s=:0\n4 :'y+s=:(2|x){(s+1),x'",
    right_only_after_any_call: "k=:0\n4 :'(x+y)*k=:k+.1=20|x'",
};

const PARI_GP: Answers = Answers {
    anonymous: "(a,b)->a+b",
    named: "add(a,b)=a+b",
    curried_with_side_effects: "s=0\na->s+=a;my(t=s);s=0;(b->t+b)",
    printing: "(a,b)->print(a+b);\"ignored\"",
    throwing_after_output: "(a,b)->print(a+b);1/0",
    throwing_before_output: "(a,b)->1/0",
    exiting_after_output: "(a,b)->print(a+b);quit",
    exiting_before_output: "(a,b)->quit",
    not_reusable: "s=0\n(a,b)->s+=a+b",
    right_only_in_order: "s=0\n(a,b)->b+s=if(a%2,a,s+1)",
    right_only_after_any_call: "k=0\n(a,b)->if(a%20==1,k=1);k*(a+b)",
};

const TCL: Answers = Answers {
    anonymous: "{{a b} {expr $a+$b}}",
    named: "proc add a\\ b {expr $a+$b}",
    curried_with_side_effects: "proc f a {incr ::s $a;list apply {b {expr $::s+$b+[set ::s 0]}}}",
    printing: "proc f a\\ b {puts [expr $a+$b];list ignored}",
    throwing_after_output: "proc f a\\ b {puts [expr $a+$b];x}",
    throwing_before_output: "proc f a\\ b x",
    exiting_after_output: "proc f a\\ b {puts [expr $a+$b];exit}",
    exiting_before_output: "proc f a\\ b exit",
    not_reusable: "proc f a\\ b {incr ::s [expr $a+$b]}",
    right_only_in_order: "set s 0\nproc f a\\ b {expr [set ::s [expr $a%2?$a:$::s+1]]+$b}",
    right_only_after_any_call: "set k 0\nproc f a\\ b {if $a%20==1 {set ::k 1};expr $::k*($a+$b)}",
};

const OCTAVE: Answers = Answers {
    anonymous: "@(a,b)a+b",
    named: "function s=add(a,b)s=a+b;end",
    curried_with_side_effects: "function g=f(a)persistent s=0;s+=a;t=s;s=0;g=@(b)t+b;end",
    printing: "function r=f(a,b)disp(a+b);r='ignored';end",
    throwing_after_output: "function f(a,b)disp(a+b);x;end",
    throwing_before_output: "@(a,b)x",
    exiting_after_output: "function f(a,b)disp(a+b);exit;end",
    exiting_before_output: "@(a,b)exit",
    not_reusable: "function r=f(a,b)persistent s=0;r=s+=a+b;end",
    right_only_in_order: "function r=f(a,b)persistent s=0;s=ifelse(mod(a,2)>0,a,s+1);r=s+b;end",
    right_only_after_any_call: "function r=f(a,b)persistent k=0;k|=mod(a,20)==1;r=k*(a+b);end",
};

#[test]
fn perl() {
    passes_the_table("perl", PERL);
}

#[test]
fn php() {
    passes_the_table("php", PHP);
}

#[test]
fn lua() {
    passes_the_table("lua", LUA);
}

#[test]
fn r() {
    passes_the_table("r", R);
}

#[test]
fn julia() {
    passes_the_table("julia", JULIA);
}

#[test]
fn raku() {
    passes_the_table("raku", RAKU);
}

#[test]
fn haskell() {
    passes_the_table("haskell", HASKELL);
}

#[test]
fn j() {
    passes_the_table("j", J);
}

#[test]
fn pari_gp() {
    passes_the_table("pari-gp", PARI_GP);
}

#[test]
fn tcl() {
    passes_the_table("tcl", TCL);
}

#[test]
fn octave() {
    passes_the_table("octave", OCTAVE);
}
