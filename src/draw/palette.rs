//! The colours of maps and charts. The page's keys take theirs from here too.

use plotters::style::RGBColor;

use crate::view::Ink;

#[derive(Clone, Copy)]
pub struct Palette {
    pub paper: RGBColor,
    pub floor: RGBColor,
    pub fog: RGBColor,
    pub wall: RGBColor,
    pub rule: RGBColor,
    pub label: RGBColor,
    /// In the order of [`Ink`].
    inks: [RGBColor; 6],
}

const fn hex(rgb: u32) -> RGBColor {
    RGBColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

impl Palette {
    /// The inks are Okabe and Ito's, which stay apart for colour-blind readers.
    pub const LIGHT: Self = Self {
        paper: hex(0xffffff),
        floor: hex(0xffffff),
        fog: hex(0xc9cedb),
        wall: hex(0x272d42),
        rule: hex(0xe8eaf0),
        label: hex(0x596179),
        inks: [hex(0x0072b2), hex(0xd55e00), hex(0x009e73), hex(0x969caf), hex(0x1b2033), hex(0xcc79a7)],
    };

    pub const DARK: Self = Self {
        paper: hex(0x191d2a),
        floor: hex(0x2c344b),
        fog: hex(0x10131c),
        wall: hex(0x69738f),
        rule: hex(0x2a3043),
        label: hex(0xa2aac0),
        inks: [hex(0x56b4e9), hex(0xe69f00), hex(0x22c493), hex(0x7b839a), hex(0xeef0f6), hex(0xe08fbc)],
    };

    pub fn ink(&self, ink: Ink) -> RGBColor {
        self.inks[ink as usize]
    }

    /// Viridis, from 0 to 1.
    pub fn heat(share: f64) -> RGBColor {
        let (r, g, b) = colorous::VIRIDIS.eval_continuous(share).into_tuple();
        RGBColor(r, g, b)
    }

    /// Names and CSS values.
    pub fn css(&self) -> Vec<(&'static str, String)> {
        let css = |RGBColor(r, g, b)| format!("#{r:02x}{g:02x}{b:02x}");
        let inks = ["run", "explore", "reward", "ghost", "plain", "best"].into_iter().zip(self.inks);
        let grounds = [("floor", self.floor), ("fog", self.fog), ("wall", self.wall)];
        let ramp: Vec<_> = (0..=8).map(|stop| css(Self::heat(f64::from(stop) / 8.0))).collect();
        let heat = ("heat", format!("linear-gradient(to right, {})", ramp.join(", ")));
        inks.chain(grounds).map(|(name, colour)| (name, css(colour))).chain([heat]).collect()
    }
}
