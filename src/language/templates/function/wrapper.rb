#!ruby --disable-gems
# frozen_string_literal: true

# Calls a function answer once for each case. The protocol is in src/executor/function.rs, and the
# form of values in src/value/wire.rs.
#
# All names here are local to one block, so the answer sees none of them. No library is loaded,
# since that would give it methods for free.
proc do
  control = IO.for_fd(3)
  result_file = IO.for_fd(4).binmode
  input = $stdin
  output = $stdout
  errors = $stderr
  path = File.join(__dir__, 'answer.rb')
  entry = ENV.fetch('GOLFCHECK_ENTRY', nil)

  # Raised where the function does not take its arguments in the given groups.
  unfit = Class.new(StandardError)

  # Answers golfcheck, and waits for the next case. Returns nil if there is none.
  reply = lambda do |line|
    output.flush unless output.closed?
    result_file.flush
    control.syswrite("#{line}\n")
    control.getbyte
  end

  show_error = lambda do |error|
    place = error.backtrace&.first(20)&.find { |line| line.start_with?(path) }
    errors.write("#{place}: #{error.message} (#{error.class})\n".delete_prefix(': '))
  end

  anonymous = lambda do |node|
    call = node.type == :ITER ? node.children.first.children : []
    node.type == :LAMBDA || (call & %i[lambda proc new]).any?
  end

  # Runs the source, and picks the anonymous function, else `f`, else the first.
  load_answer = lambda do |source|
    scope = TOPLEVEL_BINDING.dup
    # RubyGems takes most of Ruby's start, so it is only loaded for a source that could reach it.
    require 'rubygems' if source.b.match?(/require|load|eval|send|method|const|gem|RbConfig|Monitor|\$[":]/i)
    body = RubyVM::AbstractSyntaxTree.parse(source).children.last
    nodes = (body&.type == :BLOCK ? body.children : [body]).compact
    if (node = nodes.find(&anonymous))
      lines = source.b.lines
      line = lines[node.first_lineno - 1]
      # Some versions place a lambda after its arrow.
      column = node.type == :LAMBDA ? line.rindex('->', node.first_column) : node.first_column
      line.insert(column, 'Thread.current[:anonymous]=')
      source = lines.join.force_encoding('UTF-8')
    end
    last = scope.eval(source, path, 1)
    named = nodes.filter_map do |definition|
      name = definition.children.first
      case definition.type
      when :DEFN then [name, Object.instance_method(name).bind(scope.receiver)]
      when :LASGN, :DASGN, :GASGN, :IASGN, :CDECL then [name, scope.eval(name.to_s)]
      end
    end
    named = named.select { |_, function| function.respond_to?(:call) }.to_h
    next named[entry.to_sym] if entry

    unnamed = last if last.respond_to?(:call) && !named.value?(last)
    captured = Thread.current[:anonymous]
    Thread.current[:anonymous] = nil
    captured || unnamed || named[:f] || named.values.first
  end

  # The request that is being read, and how many of its bytes have been.
  request = ''
  position = 0

  read_bytes = lambda do |length|
    position += length
    request.byteslice(position - length, length)
  end

  read_line = -> { read_bytes.call(request.index("\n", position) + 1 - position) }

  read_value = lambda do |line = read_line.call|
    body = line[1..-2]
    case line[0]
    when 'i' then body.to_i
    when 'f' then body.to_f
    when 's' then read_bytes.call(body.to_i).force_encoding('UTF-8')
    when 'b' then body == 'true'
    when '[', '{'
      items = []
      until (item_line = read_line.call) == "]\n"
        items << read_value.call(item_line)
      end
      line[0] == '[' ? items : items.each_slice(2).to_h
    end
  end

  read_numbers = -> { read_line.call.scan(/\d+/).map(&:to_i) }

  write_value = lambda do |value|
    case value
    when nil then result_file.write("n\n")
    when true, false then result_file.write("b#{value}\n")
    when Integer then result_file.write("i#{value}\n")
    when Rational then result_file.write("r#{value}\n")
    when Numeric then result_file.write("f#{value.to_f}\n")
    when Enumerable
      result_file.write(value.is_a?(Hash) ? "{\n" : "[\n")
      (value.is_a?(Hash) ? value.to_a.flatten(1) : value.to_a).each(&write_value)
      result_file.write("]\n")
    else result_file.write("s#{value.to_s.bytesize}\n", value.to_s)
    end
  end

  # A lambda or a method checks how many arguments it gets, and a proc does not.
  takes = lambda do |function, count|
    next true unless function.is_a?(Method) || (function.is_a?(Proc) && function.lambda?)

    kinds = function.parameters.map(&:first)
    most = kinds.include?(:rest) ? count : kinds.count(:req) + kinds.count(:opt)
    count.between?(kinds.count(:req), most)
  end

  # Passes each group of arguments to what the call before it returned.
  call = lambda do |function, groups|
    groups.reduce(function) do |callee, arguments|
      fits = callee.respond_to?(:call) && takes.call(callee, arguments.size)
      raise unfit, "the function does not take #{arguments.size} arguments" unless fits

      callee.call(*arguments)
    end
  end

  read_request = lambda do
    request = input.sysread(input.stat.size).b
    position = 0
  end

  # Makes the calls of a request, and returns what it asks for.
  wanted_result = lambda do |function|
    sizes = read_numbers.call
    most_items, result_argument = read_numbers.call
    groups = sizes.map { |size| Array.new(size) { read_value.call } }
    result = call.call(function, groups)
    result = groups.flatten(1)[result_argument - 1] if result_argument.positive?
    most_items.positive? && result.is_a?(Enumerable) ? result.first(most_items) : result
  end

  # Leaves the result of a request, and returns the reply.
  respond = lambda do |function|
    result = wanted_result.call(function)
    has_printed = output.flush.stat.size.positive?
    write_value.call(has_printed ? nil : result)
    result.respond_to?(:call) ? 'function' : 'value'
  rescue unfit => e
    errors.write("#{e.message}\n")
    'unfit'
  rescue Exception => e # rubocop:disable Lint/RescueException
    show_error.call(e)
    'threw'
  end

  serve = lambda do
    begin
      function = load_answer.call(File.read(path, encoding: 'UTF-8'))
      errors.write("the source defines no function#{" named #{entry}" if entry}\n") unless function
    rescue SyntaxError => e
      show_error.call(e)
    end
    line = function ? 'ready for values' : 'invalid'
    while reply.call(line) && function
      read_request.call
      line = respond.call(function)
    end
  end

  # Ruby has no timer that could end a call, so golfcheck ends the process.
  serve_trials = lambda do
    function = nil
    line = 'ready for sources'
    while reply.call(line)
      read_request.call
      next line = respond.call(function) unless read_line.call.start_with?('load')

      function = begin
        load_answer.call(request.byteslice(position..).force_encoding('UTF-8'))
      rescue Exception # rubocop:disable Lint/RescueException
        nil
      end
      line = function ? 'ready for values' : 'invalid'
    end
  end

  ENV.key?('GOLFCHECK_TRIALS') ? serve_trials.call : serve.call
end.call
