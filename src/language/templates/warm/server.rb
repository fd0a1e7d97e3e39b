# frozen_string_literal: true

# Loaded with `ruby -r`. Forks once for each case, and each child returns from here, so that Ruby
# goes on to run the answer just as in a plain start.
#
# The protocol is in src/executor/fork/server.rs.
proc do
  control = IO.for_fd(3)
  IO.for_fd(4).close

  # Before 3.4, Ruby has the answer open already, and all children would share its position.
  answer = ObjectSpace.each_object(File).find { |file| !file.closed? && file.path == $PROGRAM_NAME }

  # Any other signal ends the server, and is noticed by that.
  signalled = false
  usual_handlers = %w[CONT PIPE URG WINCH].to_h { |name| [name, trap(name) { signalled = true }] }

  reply = 'ready'
  loop do
    control.syswrite("#{reply}\n")
    exit!(0) unless control.getbyte
    answer&.rewind
    break unless (child = fork)

    reply = Process::Status.wait(child).to_i
    reply = 'strays' unless Process::Status.wait(-1, Process::WNOHANG)&.pid == -1
    reply = 'signalled' if signalled
  end

  control.close
  usual_handlers.each { |name, handler| trap(name, handler) }
end.call
