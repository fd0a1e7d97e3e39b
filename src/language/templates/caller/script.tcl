# Evaluates each call of a function answer. The protocol is in src/executor/function.rs.

namespace eval golfcheck {
    # Tcl cannot open an inherited socket, so `cat` stands between.
    variable requests [open {|sh -c {exec cat <&3}} rb]
    variable replies [open {|sh -c {exec cat >&3}} wb]

    proc reply {line} {
        variable requests
        variable replies
        flush stdout
        puts $replies $line
        flush $replies
        expr {[read $requests 1] ne ""}
    }

    # Every value is text, which is read as what is printed is.
    proc answer_call {f} {
        set request [open /dev/stdin]
        set call [read $request]
        close $request
        set result [subst $call]
        set file [open /dev/fd/4 w]
        puts -nonewline $file $result
        close $file
        return text
    }

    proc serve {f} {
        set line "ready for calls"
        while {[reply $line]} {
            if {[catch {answer_call $f} line]} {
                puts stderr $line
                set line [expr {$::errorCode eq "TCL WRONGARGS" ? "unfit" : "threw"}]
            }
        }
    }
}
source -encoding utf-8 $env(GOLFCHECK_FOLDER)/named.tcl
golfcheck::serve [subst $env(GOLFCHECK_FUNCTION)]
