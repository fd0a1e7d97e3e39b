# Runs library.raku, which has been compiled already: that takes four times as long as Raku's start.
use nqp;
nqp::loadbytecode(~$*PROGRAM.sibling('library.mbc'));
