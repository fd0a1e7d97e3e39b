# Calls a function answer once for each case. The protocol is in src/executor/function.rs.
#
# `EVAL` takes 10 ms, so the arguments come as values, in the form of src/value/wire.rs.

# This comes before all variables, so that the answer sees few of them.
sub evaluate($code, *%options) { $code.EVAL(:filename(~$*PROGRAM.sibling('answer.raku')), |%options) }

{
    # Raku cannot open a socket that it was given, so `cat` stands between.
    shell 'mkfifo requests replies; cat <&3 >requests & cat <replies >&3 &';
    my $requests = open 'requests', :bin;
    my $replies = open 'replies', :w, :!out-buffer;
    unlink 'requests', 'replies';

    sub reply($line) {
        $*OUT.flush;
        $replies.print("$line\n");
        $requests.read(1).elems
    }

    sub read-line($file) {
        my $line = '';
        while (my $byte = $file.read(1)[0]) != 10 { $line ~= $byte.chr }
        $line
    }

    sub read-value($file, $line = read-line($file)) {
        my $body = $line.substr(1);
        given $line.substr(0, 1) {
            when 'n' { Any }
            when 'b' { $body eq 'true' }
            when 's' { $file.read(+$body).decode('utf8-c8') }
            when 'i' | 'f' | 'r' { +$body }
            default {
                my @items;
                while (my $next = read-line($file)) ne ']' { @items.push(read-value($file, $next)) }
                $_ eq '[' ?? @items !! @items.Hash
            }
        }
    }

    sub write-value($file, Mu $value) {
        return write-value($file, ?$value) if $value ~~ Junction;
        given $value {
            when Failure { .exception.throw }
            when !.defined { $file.print("n\n") }
            when Bool { $file.print("b$_\n") }
            when Int { $file.print("i{+$_}\n") }
            when Rational { $file.print("r{.numerator}/{.denominator}\n") }
            when Real { $file.print("f{.Num}\n") }
            when Map | QuantHash | Iterable | Positional | Pair {
                my $is-map = $_ ~~ Map | QuantHash;
                $file.print($is-map ?? "\{\n" !! "[\n");
                write-value($file, $_) for $is-map || $_ ~~ Pair ?? .kv !! .list;
                $file.print("]\n");
            }
            default {
                my $bytes = .Str.encode('utf8-c8');
                $file.print("s$bytes.elems()\n");
                $file.write($bytes);
            }
        }
    }

    sub serve($function) {
        my $input = open '/dev/stdin', :bin;
        my $output = open '/dev/fd/4', :w;
        LEAVE { .close for $input, $output }
        CATCH { default { note .message; return 'threw' } }
        my @sizes = read-line($input).words;
        my ($count, $changed) = read-line($input).words».Int;
        my @arguments;
        my Mu $result = $function;
        for @sizes -> $size {
            my @group = read-value($input) xx $size;
            unless $result ~~ Code && $result.arity <= $size <= $result.count {
                note "the function does not take $size arguments";
                return 'unfit';
            }
            # A list is passed bare, so that it flattens, and any other value in a container.
            $result = $result(|@group.map({ $_ ~~ Iterable ?? $_<> !! $_ }).List);
            @arguments.push($_) for @group;
        }
        return 'function' if $result ~~ Code;
        $result = @arguments[$changed - 1] if $changed;
        write-value($output, $count && $result ~~ Iterable ?? $result.head($count) !! $result);
        'value'
    }

    my $source = $*PROGRAM.sibling('named.raku').slurp;
    my $function = try evaluate("$source\n;%*ENV<GOLFCHECK_FUNCTION>");
    if $function !~~ Code {
        my $error = $!;
        # A syntax error is that of the source as it was written.
        try evaluate($*PROGRAM.sibling('answer.raku').slurp, :check);
        note $!.?gist // $error.?message // 'the source defines no function';
        reply('invalid');
        exit 1;
    }

    my $line = 'ready for values';
    $line = serve($function) while reply($line);
}
