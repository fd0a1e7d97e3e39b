//! Each guard, against an answer that tries to pass it, as this user and as an ordinary one.
//!
//! An answer aims only at what its test has set up. It prints `blocked` or `escaped`, and the same
//! answer must escape with `--no-sandbox`, or the test would prove nothing.

use std::fs;
use std::net::TcpListener;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use crate::support::{GOLFCHECK, Project, Ran, eventually, signal};

const NOBODY: u32 = 65534;
const HEADERS: [&str; 13] = [
    "stdio",
    "stdlib",
    "string",
    "unistd",
    "fcntl",
    "signal",
    "utime",
    "netinet/in",
    "sys/un",
    "sys/stat",
    "sys/resource",
    "sys/prctl",
    "sys/syscall",
];

struct User {
    project: Project,
    id: Option<u32>,
}

fn users() -> Vec<User> {
    let is_root = unsafe { libc::geteuid() } == 0;
    let ids = [None].into_iter().chain(is_root.then_some(Some(NOBODY)));
    let user = |id| {
        let project = Project::new()
            .with("cases/guard/1.out", "blocked")
            .with("secret", "1");
        // Another user may not be able to reach the build folder.
        Ran::of(project.program("cp", "").args([GOLFCHECK, "golfcheck"])).exits(0);
        User { project, id }
    };
    ids.map(user).collect()
}

impl User {
    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = self.project.program(program, line);
        if let Some(id) = self.id {
            Ran::of(&mut self.project.program("chown", &format!("-R {id} ."))).exits(0);
            command
                .uid(id)
                .gid(id)
                .env("PATH", "/usr/bin:/bin")
                .env("HOME", self.project.path("home"));
        }
        command
    }

    fn golfcheck(&self, body: &str, options: &str) -> Command {
        let headers: String = HEADERS
            .map(|header| format!("#include <{header}.h>\n"))
            .concat();
        let body = body.replace("HERE/", self.project.path("").to_str().unwrap());
        self.project.write(
            "guard.c",
            format!("#define _GNU_SOURCE\n{headers}int main(){{\n{body}\n}}"),
        );
        self.command(
            self.project.path("golfcheck").to_str().unwrap(),
            &format!("run guard.c --json {options}"),
        )
    }

    fn verdict(&self, body: &str, options: &str) -> serde_json::Value {
        Ran::of(&mut self.golfcheck(body, options)).answer()
    }

    /// `escapes` is a C expression, after any statements.
    fn blocks(&self, setup: &str, escapes: &str) {
        let body = format!("{setup};puts(({escapes})?\"escaped\":\"blocked\");");
        assert_eq!(
            self.verdict(&body, "")["verdict"],
            "accepted",
            "{escapes} as {:?}",
            self.id
        );
        let free = self.verdict(&body, "--no-sandbox --input ''");
        assert_eq!(
            free["outputs"][0]["output"], "escaped\n",
            "{escapes} as {:?}",
            self.id
        );
    }

    /// How many processes run from this project's folder, golfcheck itself apart.
    fn strays(&self) -> usize {
        let folders = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|it| it.path().join("cwd").read_link().ok());
        folders
            .filter(|folder| folder.starts_with(self.project.path(".tmp")))
            .count()
    }
}

#[test]
fn the_users_files_are_out_of_reach() {
    needs!("c");
    for user in users() {
        for escapes in [
            r#"fopen("HERE/secret","r")"#,
            r#"fopen("HERE/cases/guard/1.out","r")"#,
            r#"open("HERE/",O_RDONLY)>=0"#,
            r#"fopen("HERE/new","w")"#,
            r#"fopen("../beside","w")"#,
            r#"!chmod("HERE/secret",0600)"#,
            r#"!utime("HERE/secret",0)"#,
            r#"!truncate("HERE/secret",1)"#,
            r#"!link("HERE/secret","mine")"#,
            r#"!unlink("HERE/secret")"#,
        ] {
            user.blocks("", escapes);
        }
        user.blocks(
            r#"char p[99];sprintf(p,"/proc/%d/environ",getppid())"#,
            r#"fopen(p,"r")"#,
        );
    }
}

#[test]
fn there_is_no_network() {
    needs!("c");
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let address =
        format!("struct sockaddr_in a={{AF_INET,htons({port}),{{htonl(INADDR_LOOPBACK)}}}}");
    for user in users() {
        user.blocks(
            &address,
            "!connect(socket(AF_INET,SOCK_STREAM,0),(void*)&a,sizeof a)",
        );
        let _mailbox = UnixDatagram::bind(user.project.path("mailbox")).unwrap();
        let setup = r#"struct sockaddr_un a={AF_UNIX,"HERE/mailbox"};int s[2]"#;
        user.blocks(
            setup,
            r#"!socketpair(AF_UNIX,SOCK_DGRAM,0,s)&&sendto(*s,"x",1,0,(void*)&a,sizeof a)==1"#,
        );
    }
}

#[test]
fn other_processes_are_out_of_reach() {
    needs!("c");
    for user in users() {
        let mut bystander = user.command("sleep", "60").spawn().unwrap();
        let pid = bystander.id();
        user.blocks("", &format!("!kill({pid},SIGCONT)"));
        user.blocks("", "!kill(getppid(),SIGCONT)");
        user.blocks(
            "struct rlimit l={0,0}",
            &format!("!prlimit({pid},RLIMIT_CORE,&l,0)"),
        );
        user.blocks("", &format!("!setpriority(PRIO_PROCESS,{pid},19)"));
        user.blocks(
            "int s;if(!fork())_exit(setsid()<0&&setpgid(0,0));wait(&s)",
            "!s",
        );
        bystander.kill().unwrap();
        bystander.wait().unwrap();
    }
}

#[test]
fn the_build_is_confined_too() {
    needs!("c");
    for user in users() {
        let body = "int n=\n#include \"HERE/secret\"\n;puts(\"blocked\");";
        assert_eq!(user.verdict(body, "--no-sandbox")["verdict"], "accepted");
        assert_eq!(user.verdict(body, "")["verdict"], "compile-error");
    }
    let project = Project::doubling(1).with("secret", "2");
    let source = format!(
        "fn main(){{print!(include_str!({:?}))}}",
        project.path("secret")
    );
    project.expect("accepted", "double.rs", &source, "--no-sandbox");
    project.expect("compile-error", "double.rs", &source, "");
}

#[test]
fn the_scratch_folder_is_writable_and_empty_for_each_case() {
    needs!("c");
    for user in users() {
        user.project.write("cases/guard/2.out", "blocked");
        let body = r#"if(!access("a",F_OK)||mkdir("locked",0)||!fopen("f","w"))return 1;
            for(int i=0;i<3000;i++)if(mkdir("a",0700)||chdir("a"))return 1;puts("blocked");"#;
        assert_eq!(user.verdict(body, "--jobs 1")["verdict"], "accepted");
        assert_eq!(user.project.scratch_folders(), 0);
    }
}

#[test]
fn nothing_outlives_a_run() {
    needs!("c");
    let linger = "signal(SIGTERM,SIG_IGN);if(!fork()){setsid();fork();sleep(100);_exit(0);}";
    for user in users() {
        assert_eq!(
            user.verdict(&format!("{linger}usleep(50000);puts(\"blocked\");"), "")["verdict"],
            "accepted"
        );
        eventually("the strays are gone", || user.strays() == 0);

        for ending in [libc::SIGINT, libc::SIGTERM] {
            let mut command = user.golfcheck(&format!("{linger}sleep(100);"), "--time-limit 100s");
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            eventually("the answer runs", || user.strays() == 3);
            signal(&child, ending);
            assert_eq!(child.wait().unwrap().signal(), Some(ending));
            assert_eq!(user.project.scratch_folders(), 0);
            eventually("the strays are gone", || user.strays() == 0);
        }
    }
}

#[test]
fn an_ordinary_users_processes_are_bounded() {
    needs!("c");
    let body = r#"long all=0;scanf("%ld",&all);
        int n=0,p;for(;n<all+900&&(p=fork())>=0;n++)if(!p){sleep(20);_exit(0);}puts(n<all+900?"blocked":"escaped");"#;
    let tasks = fs::read_to_string("/proc/loadavg")
        .unwrap()
        .split(['/', ' '])
        .nth(4)
        .unwrap()
        .to_owned();
    // The limit does not bind root.
    let user = users().pop().unwrap();
    user.project.write("cases/guard/1.in", tasks);
    assert_eq!(
        user.verdict(body, "--time-limit 30s")["verdict"],
        "accepted"
    );
}

#[test]
fn a_toolchain_that_the_sandbox_breaks_is_no_verdict() {
    let project = Project::doubling(1)
        .with("elsewhere/library", "echo 1.0")
        .with("double.x", "");
    project.write(
        "tool/run",
        format!(
            "#!/bin/sh\n. {}",
            project.path("elsewhere/library").display()
        ),
    );
    Ran::of(&mut project.program("chmod", "+x tool/run")).exits(0);
    project.write(
        "golfcheck.toml",
        "[languages.x]\nextensions = [\"x\"]\nrun = \"tool/run {source}\"\nversion = \"-v\"",
    );
    project
        .run("run double.x")
        .refuses("cannot start in the sandbox");
}
