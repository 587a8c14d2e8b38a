//! Declares the enums whose discriminants are exchanged with other languages.

/// Declares a `u8` enum with explicit codes, the list of its variants, and its lookup by code.
macro_rules! code_enum {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$variant_attribute:meta])* $variant:ident = $code:literal,)+ }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum $name { $($(#[$variant_attribute])* $variant = $code,)+ }

        impl $name {
            /// Every variant, in declaration order.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),+];
            pub const COUNT: usize = [$($code),+].len();

            /// Returns the variant whose code is `code`, if there is one.
            #[inline]
            pub fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl From<$name> for f64 {
            #[inline]
            fn from(variant: $name) -> Self {
                (variant as u8).into()
            }
        }
    };
}

pub(crate) use code_enum;
