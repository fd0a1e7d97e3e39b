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
