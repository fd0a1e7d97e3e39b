//! Links that hold an answer and run it: those of Try It Online and of Attempt This Online.
//! All that a link holds is in its address, so nothing here uses the network.

mod ato;
mod packing;
pub mod table;
mod tio;

use std::fmt;
use std::path::Path;

use anyhow::Result;

/// A site that runs code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    TryItOnline,
    AttemptThisOnline,
}

/// What a link holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contents {
    /// The site's own name for it.
    pub language: String,
    pub flags: Vec<String>,
    pub header: Vec<u8>,
    pub code: Vec<u8>,
    pub footer: Vec<u8>,
    pub input: Vec<u8>,
    pub arguments: Vec<String>,
}

impl Site {
    /// The site that a typed path is a link to, if it is one.
    pub fn of(path: &Path) -> Option<Site> {
        let address = path.to_str()?.trim();
        let address = address.split_once("://").map_or(address, |(_, rest)| rest);
        let (host, _) = address.split_once('/')?;
        match host.to_lowercase().as_str() {
            "ato.pxeger.com" | "staging.ato.pxeger.com" => Some(Site::AttemptThisOnline),
            "tio.run" => Some(Site::TryItOnline),
            host if host.ends_with(tio::OLD_HOST) => Some(Site::TryItOnline),
            _ => None,
        }
    }

    pub fn read(self, address: &str) -> Result<Contents> {
        match self {
            Site::TryItOnline => tio::read(address.trim()),
            Site::AttemptThisOnline => ato::read(address.trim()),
        }
    }

    /// `list_of_flags` is Try It Online's name for the list that this language's flags go into.
    pub fn write(self, contents: &Contents, list_of_flags: &str) -> Result<String> {
        match self {
            Site::TryItOnline => Ok(tio::write(contents, list_of_flags)),
            Site::AttemptThisOnline => ato::write(contents),
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Site::TryItOnline => "Try It Online",
            Site::AttemptThisOnline => "Attempt This Online",
        })
    }
}

impl Contents {
    /// What both sites run: the parts that are there, with a newline between them.
    pub fn program(&self) -> Vec<u8> {
        let mut parts = vec![&self.code[..]];
        if !self.header.is_empty() {
            parts.insert(0, &self.header);
        }
        if !self.footer.is_empty() {
            parts.push(&self.footer);
        }
        parts.join(&b'\n')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SITES: [Site; 2] = [Site::TryItOnline, Site::AttemptThisOnline];

    fn example() -> Contents {
        Contents {
            language: "perl5".into(),
            flags: vec!["-p".into(), "-Ma b".into()],
            header: b"h".to_vec(),
            code: "é\n\0;".into(),
            footer: Vec::new(),
            input: b"1\n".to_vec(),
            arguments: vec!["".into(), "\"x\"".into()],
        }
    }

    #[test]
    fn what_is_written_is_read_back() {
        for site in SITES {
            let address = site.write(&example(), "options").unwrap();
            assert_eq!(Site::of(Path::new(&address)), Some(site));
            assert_eq!(site.read(&address).unwrap(), example());
        }
    }

    #[test]
    fn a_link_that_is_cut_short_is_never_read_as_another() {
        for site in SITES {
            let address = site.write(&example(), "options").unwrap();
            for length in 0..address.len() {
                assert!(
                    site.read(&address[..length]).is_err(),
                    "{}",
                    &address[..length]
                );
            }
        }
    }

    #[test]
    fn a_link_that_inflates_past_the_limit_is_refused() {
        let huge = Contents {
            input: vec![b'0'; 3 << 20],
            ..example()
        };
        for site in SITES {
            let error = site
                .read(&site.write(&huge, "options").unwrap())
                .unwrap_err();
            assert!(error.to_string().contains("limit of 1 MB"), "{error}");
        }
    }

    #[test]
    fn the_old_shapes_are_read() {
        let state = packing::to_base64(&packing::deflate(b"\xffN\xff\xff\xff5"));
        for address in [
            "http://jelly.tryitonline.net/#code=Tg&input=&args=NQ".to_owned(),
            "https://tio.run/nexus/jelly#code=Tg&args=NQ".to_owned(),
            format!("https://tio.run/nexus/jelly#{state}"),
            format!("https://tio.run/#jelly#{state}"),
        ] {
            let contents = Site::TryItOnline.read(&address).unwrap();
            assert_eq!(
                (
                    contents.language.as_str(),
                    contents.code,
                    contents.arguments
                ),
                ("jelly", b"N".to_vec(), vec!["5".to_owned()])
            );
        }
    }
}
