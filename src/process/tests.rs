//! Tests of the public interface. They need only the system's shell.

use super::*;

fn limits() -> Limits {
    Limits::new(Duration::from_secs(30), 256 * MB)
}

fn shell(script: &str) -> CommandLine {
    CommandLine {
        argv: ["/bin/sh", "-c", script].map(OsString::from).to_vec(),
        env: vec![("PATH".into(), "/usr/bin:/bin".into())],
    }
}

fn confined() -> Access {
    Access {
        confined: true,
        ..Access::default()
    }
}

fn output_of(sandbox: &Sandbox, script: &str, input: &[u8]) -> String {
    let run = sandbox
        .run(&shell(script), input, &limits(), NEVER)
        .unwrap();
    assert_eq!(run.end, End::SUCCESS, "{}", run.stderr);
    String::from_utf8(run.stdout).unwrap()
}

fn piped() -> Sandbox {
    Sandbox::new(&confined()).unwrap().with_piped_stdin(true)
}

#[test]
fn a_command_is_shown_quoted_on_one_line() {
    assert_eq!(shell("echo 1").to_string(), "/bin/sh -c 'echo 1'");
    assert_eq!(shell("a\n'b").to_string(), r"/bin/sh -c $'a\n\'b'");
}

#[test]
fn standard_input_is_a_pipe_only_when_asked() {
    let script = "if [ -p /dev/stdin ]; then echo pipe; else echo file; fi";
    assert_eq!(output_of(&piped(), script, b""), "pipe\n");
    assert_eq!(
        output_of(&piped().with_piped_stdin(false), script, b""),
        "file\n"
    );
}

#[test]
fn reopening_a_pipe_does_not_start_it_over() {
    assert_eq!(
        output_of(&piped(), "read first; cat /dev/stdin", b"1\n2\n"),
        "2\n"
    );
}

#[test]
fn a_large_input_goes_through_a_pipe_whole() {
    let input: String = (0..500_000).map(|number| format!("{number}\n")).collect();
    assert!(output_of(&piped(), "cat /dev/stdin", input.as_bytes()) == input);
}

#[test]
fn a_pipe_that_is_never_read_does_not_hang() {
    let input = vec![b'x'; 4 * MB as usize];
    assert_eq!(output_of(&piped(), "echo done", &input), "done\n");
}

#[test]
fn each_request_sees_only_its_own_input_and_output() {
    let script = r#"while echo ok >&3 && read _ <&3; do
        text=$(cat); [ -z "$text" ] || for file in 1 2 4; do printf %s "$text" >&$file; done
    done"#;
    let (mut server, _) = Server::start(&confined(), &shell(script), &limits(), 1, NEVER).unwrap();
    for input in ["a long one", "short", "", "", "last"] {
        let reply = server.ask(input.as_bytes(), &limits(), NEVER).unwrap();
        assert_eq!(reply.line.as_deref(), Some("ok"));
        assert_eq!(reply.value, input.as_bytes());
        assert_eq!(reply.run.stdout, input.as_bytes());
        assert_eq!(reply.run.stderr, input);
    }
}

#[test]
fn a_dead_server_tells_how_it_ended_and_takes_no_more_requests() {
    let (mut server, reply) =
        Server::start(&confined(), &shell("exit 7"), &limits(), 1, NEVER).unwrap();
    assert_eq!(reply.line, None);
    assert_eq!(reply.run.end, End::Exit(7));
    assert!(server.ask(b"", &limits(), NEVER).is_err());
}
