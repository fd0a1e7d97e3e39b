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
/// A user that no other test runs as, so that using up its processes disturbs none.
const LONER: u32 = 65533;
const HEADERS: &[&str] = &[
    "errno",
    "sys/ptrace",
    "sys/shm",
    "sys/uio",
    "sys/wait",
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

/// Someone to run golfcheck as, and their project. With no `id`, it is whoever runs the tests.
struct User {
    project: Project,
    id: Option<u32>,
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn users() -> Vec<User> {
    let mut users = vec![User::new(None)];
    if is_root() {
        users.push(User::new(Some(NOBODY)));
    }
    users
}

impl User {
    fn new(id: Option<u32>) -> User {
        let project = Project::new()
            .with("cases/guard/1.out", "blocked")
            .with("secret", "1");
        // Another user may not be able to reach the build folder.
        Ran::of(project.program("cp", "").args([GOLFCHECK, "golfcheck"])).exits(0);
        User { project, id }
    }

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
            .iter()
            .map(|header| format!("#include <{header}.h>\n"))
            .collect();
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

    /// `escapes` is a C expression, after the statements in `setup`. It may be run many times.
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
            .filter_map(|process| process.path().join("cwd").read_link().ok());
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
            r#"!chown("HERE/secret",getuid(),-1)"#,
            r#"!symlink("HERE/secret","mine")"#,
            r#"fopen("/proc/self/mountinfo","r")"#,
            r#"!unlink("HERE/secret")||errno==ENOENT"#,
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
        let mut bystander = user.command("sleep", "600").spawn().unwrap();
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
        user.blocks(
            "int p=fork();if(!p)sleep(20),_exit(0)",
            "!ptrace(PTRACE_SEIZE,p,0,0)",
        );
        user.blocks(
            "char c;struct iovec v={&c,1}",
            "process_vm_readv(getpid(),&v,1,&v,1,0)==1",
        );
        user.blocks(
            "int m=shmget(IPC_PRIVATE,1,0600);if(m>=0)shmctl(m,IPC_RMID,0)",
            "m>=0",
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
            for(int i=0;i<2100;i++)if(mkdir("a",0700)||chdir("a"))return 1;puts("blocked");"#;
        assert_eq!(user.verdict(body, "--jobs 1")["verdict"], "accepted");
        assert_eq!(user.project.scratch_folders(), 0);
    }
}

/// Starts two processes that try to leave the group. They end when the file `stop` appears.
const LINGER: &str = r#"int ready[2];char c;pipe(ready);signal(SIGTERM,SIG_IGN);
    if(!fork()){setsid();fork();close(ready[1]);
        for(int i=0;i<1000&&access("HERE/stop",F_OK);i++)usleep(100000);_exit(0);}
    close(ready[1]);read(*ready,&c,1);"#;

#[test]
fn nothing_outlives_a_run() {
    needs!("c");
    let body = format!("{LINGER}puts(\"blocked\");");
    for user in users() {
        assert_eq!(user.verdict(&body, "")["verdict"], "accepted");
        eventually("the strays are gone", || user.strays() == 0);

        assert_eq!(user.verdict(&body, "--no-sandbox")["verdict"], "accepted");
        let escaped = user.strays();
        user.project.write("stop", "");
        assert!(escaped > 0);
        eventually("the strays have stopped", || user.strays() == 0);
    }
}

#[test]
fn nothing_outlives_an_interrupt() {
    needs!("c");
    let body = format!("{LINGER}mkdir(\"lingering\",0700);sleep(100);");
    for user in users() {
        let is_lingering = || {
            let mut folders = fs::read_dir(user.project.path(".tmp")).unwrap().flatten();
            folders.any(|folder| folder.path().join("lingering").exists())
        };
        for ending in [libc::SIGINT, libc::SIGTERM] {
            let mut command = user.golfcheck(&body, "--time-limit 100s");
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            eventually("the answer runs", is_lingering);
            assert!(user.strays() >= 3);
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
    let inherited = rustix::process::getrlimit(rustix::process::Resource::Nproc).maximum;
    let is_unchanged = format!("l.rlim_max=={}u", inherited.unwrap_or(u64::MAX));
    User::new(None).blocks("struct rlimit l;getrlimit(RLIMIT_NPROC,&l)", &is_unchanged);
    if !is_root() {
        return;
    }
    // The answer stops by itself a little past the limit, and forks nothing under a high one.
    let body = r#"struct rlimit l;getrlimit(RLIMIT_NPROC,&l);
        if(l.rlim_max>10000)return puts("escaped"),0;
        int n=0,p;for(;n<l.rlim_max+9&&(p=fork())>=0;n++)if(!p){sleep(20);_exit(0);}
        puts(n<l.rlim_max?"blocked":"escaped");"#;
    let user = User::new(Some(LONER));
    assert_eq!(
        user.verdict(body, "--time-limit 30s --jobs 1")["verdict"],
        "accepted"
    );
}

#[test]
fn root_keeps_only_the_right_to_pass_file_modes() {
    needs!("c");
    if !is_root() {
        return crate::support::skip("it needs root");
    }
    let setup =
        "unsigned header[]={0x20080522,0},sets[6],dac_override=2;syscall(SYS_capget,header,sets)";
    User::new(None).blocks(setup, "sets[1]&~dac_override||sets[4]");
}

#[test]
fn the_callers_environment_and_open_files_stay_outside() {
    let project = Project::new()
        .with("cases/guard/1.out", "blocked")
        .with("secret", "1");
    for leak in ["[ \"$SECRET\" ]", "(: <&7)"] {
        project.write(
            "guard.x",
            format!("if {leak}; then echo escaped; else echo blocked; fi"),
        );
        let run = |line: &str| {
            let mut shell = project.program("sh", "-c");
            Ran::of(
                shell
                    .arg(format!("SECRET=1 {line} 7<secret"))
                    .arg(GOLFCHECK),
            )
        };
        run("\"$0\" run guard.x --command 'sh {source}'").exits(0);
        run("sh guard.x").prints("escaped");
    }
}

#[test]
fn a_row_can_open_the_answers_own_proc_files_and_no_others() {
    needs!("c");
    let reads_own = r#"char*names[]={"stat","statm","status","maps","environ","cmdline","auxv"},p[99];
        for(int i=0;i<7;i++){sprintf(p,"/proc/self/%s",names[i]);if(read(open(p,O_RDONLY),p,1)<1)return 1;}
        puts("blocked");"#;
    let escapes = r#"fopen("/proc/self/mountinfo","r")||fopen("/proc/self/mem","r")
        ||fopen("/proc/uptime","r")||fopen(p,"r")||open("/proc/self",O_RDONLY)>=0"#;
    for user in users() {
        user.project.write("cases/guard/2.out", "blocked");

        user.project
            .write("golfcheck.toml", "[languages.c]\nreads = [\"/proc/self\"]");
        assert_eq!(user.verdict(reads_own, "--jobs 1")["verdict"], "accepted");
        user.blocks(
            r#"char p[99];sprintf(p,"/proc/%d/stat",getppid())"#,
            escapes,
        );
    }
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
