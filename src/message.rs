//! Something to tell a person, as a value. The Python package makes the sentence.

/// The key of a sentence, and what fills its gaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Message {
    pub key: &'static str,
    pub facts: Vec<(&'static str, String)>,
}

/// `message!("key", name = value, ...)`
macro_rules! message {
    ($key:expr $(, $name:ident = $value:expr)*) => {
        $crate::message::Message { key: $key, facts: vec![$((stringify!($name), $value.to_string())),*] }
    };
}
pub(crate) use message;
