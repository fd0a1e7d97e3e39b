# Evaluates each call of a function answer. The protocol is in src/executor/function.rs.

# This comes before all variables and pragmas, so that the answer sees none of them.
sub Golfcheck::evaluate { return eval shift }

package Golfcheck;
use strict;
use B ();

my $folder = __FILE__ =~ s{[^/]*$}{}r;
open my $control, '+<&=', 3 or die $!;
open my $result,  '>&=',  4 or die $!;

sub contents {
    open my $file, '<', shift or die $!;
    local $/;
    return scalar <$file>;
}

sub reply {
    { local $| = 1 }    # This flushes standard output.
    syswrite $control, shift . "\n";
    return sysread $control, my $byte, 1;
}

sub wire {
    my $value = shift;
    my $flags = B::svref_2object( \$value )->FLAGS;
    return "n\n" if !defined $value;
    return join '', "[\n", map( { wire($_) } @$value ), "]\n" if ref $value eq 'ARRAY';
    return join '', "{\n", map( { wire($_) } %$value ), "]\n" if ref $value eq 'HASH';
    # False is both 0 and the empty text.
    return "i0\n"      if $flags & B::SVf_IOK && $value eq '';
    return "i$value\n" if $flags & B::SVf_IOK && !( $flags & B::SVf_POK ) && $value =~ /^-?\d+$/;
    if ( $flags & B::SVf_NOK && !( $flags & B::SVf_POK ) ) {
        my $printed = "$value";
        return 'f' . ( $printed == $value ? $printed : sprintf '%.17g', $value ) . "\n";
    }
    my $text = "$value";
    utf8::downgrade( $text, 1 ) or utf8::encode($text);
    return 's' . length($text) . "\n$text";
}

my $heading = qq{package main;\n#line 1 "answer.pl"\n};
my $source  = contents("${folder}named.pl");
our $f = evaluate("$heading$source\n;$ENV{GOLFCHECK_FUNCTION}");
if ( ref $f ne 'CODE' || !defined &$f ) {
    # The error is that of the source as it was written.
    evaluate( "return;$heading" . contents("${folder}answer.pl") ) if $@;
    print STDERR $@ || "the source defines no function\n";
    reply('invalid');
    exit 1;
}

my $line = 'ready for calls';
while ( reply($line) ) {
    sysread STDIN, my $call, -s STDIN;
    my @values = evaluate("package main; my \$f = \$Golfcheck::f; $call");
    my $value  = @values == 1 ? $values[0] : \@values;
    if ($@) {
        print STDERR $@;
        $line = 'threw';
    }
    elsif ( ref $value eq 'CODE' ) {
        $line = 'function';
    }
    else {
        syswrite $result, wire($value);
        $line = 'value';
    }
}
