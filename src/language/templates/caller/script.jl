# Evaluates each call of a function answer. The protocol is in src/executor/function.rs.
#
# The answer runs in `Main`, where it may redefine any operator.
module Golfcheck

# Compiling this module would take longer than running it.
Base.Experimental.@compiler_options compile = min optimize = 0 infer = false

const control = fdio(3)
const replies = fdio(3)
const result = fdio(4)

function reply(line)
    flush(stdout)
    flush(stderr)
    flush(result)
    write(replies, "$line\n")
    flush(replies)
    return !eof(control) && read(control, UInt8) > 0
end

function refuse(message)
    println(stderr, message)
    reply("invalid")
    exit(1)
end

function write_value(@nospecialize value)
    if value isa Union{Nothing,Missing}
        write(result, "n\n")
    elseif value isa Bool
        write(result, value ? "btrue\n" : "bfalse\n")
    elseif value isa Integer
        write(result, "i" * string(value) * "\n")
    elseif value isa Rational
        write(result, "r$(numerator(value))/$(denominator(value))\n")
    elseif value isa Number && isreal(value)
        write(result, "f" * string(Float64(real(value))) * "\n")
    elseif value isa RegexMatch
        write_value(value.match)
    elseif value isa Union{AbstractString,AbstractChar,Symbol,Number}
        text = string(value)
        write(result, "s" * string(sizeof(text)) * "\n")
        write(result, text)
    elseif value isa AbstractDict
        write(result, "{\n")
        for entry in value
            write_value(entry.first)
            write_value(entry.second)
        end
        write(result, "]\n")
    else
        write(result, "[\n")
        for item in (value isa AbstractMatrix ? eachrow(value) : value)
            write_value(item)
        end
        write(result, "]\n")
    end
end

function serve(@nospecialize callee)
    try
        value = Core.eval(Golfcheck, Meta.parse(read("/dev/stdin", String)))
        value isa Function && return "function"
        Base.invokelatest(write_value, value)
        return "value"
    catch error
        is_unfit = error isa MethodError && (error.f === callee || !(error.f isa Base.Callable))
        println(stderr, "ERROR: ", describe(error))
        return is_unfit ? "unfit" : "threw"
    end
end

# Julia's own words for a `MethodError` take seconds to compile.
function describe(@nospecialize error)
    error isa MethodError || return sprint(showerror, error)
    return "MethodError: no method of $(error.f) takes $(typeof(error.args))"
end

# A syntax error is that of the source as it was written.
const statements = Meta.parseall(read(joinpath(@__DIR__, "answer.jl"), String), filename = "answer.jl").args
if Meta.isexpr(statements[end], (:error, :incomplete))
    refuse(sprint(showerror, statements[end].args[1]))
end
Base.include(Main, joinpath(@__DIR__, "named.jl"))
const f = Core.eval(Main, Meta.parse(ENV["GOLFCHECK_FUNCTION"]))
f isa Base.Callable || refuse("the source defines no function")

line = "ready for calls"
while reply(line)
    global line = serve(f)
end

end
