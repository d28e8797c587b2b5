//! The colours of maps and charts. The page's keys take theirs from here too.

use plotters::style::RGBColor;

use crate::display::Ink;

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
    series: [u32; 8],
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
        // Their yellow would not show on white, so an olive stands in for it.
        series: [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x1b2033, 0x8f8a1c],
    };

    pub const DARK: Self = Self {
        paper: hex(0x191d2a),
        floor: hex(0x2c344b),
        fog: hex(0x10131c),
        wall: hex(0x69738f),
        rule: hex(0x2a3043),
        label: hex(0xa2aac0),
        inks: [hex(0x56b4e9), hex(0xe69f00), hex(0x22c493), hex(0x7b839a), hex(0xeef0f6), hex(0xe08fbc)],
        series: [0x56b4e9, 0xf07a2a, 0x22c493, 0xe08fbc, 0xe69f00, 0x3f7fe0, 0xeef0f6, 0xf0e442],
    };

    pub fn ink(&self, ink: Ink) -> RGBColor {
        self.inks.get(ink as usize).copied().unwrap_or_else(|| hex(self.series[ink as usize - self.inks.len()]))
    }

    /// Viridis, from 0 to 1.
    pub fn heat(share: f64) -> RGBColor {
        let (r, g, b) = colorous::VIRIDIS.eval_continuous(share).into_tuple();
        RGBColor(r, g, b)
    }

    /// From a pale orange to a deep red.
    pub fn error_ramp(share: f64) -> RGBColor {
        let (r, g, b) = colorous::ORANGE_RED.eval_continuous(0.1 + 0.9 * share).into_tuple();
        RGBColor(r, g, b)
    }

    /// Names and CSS values.
    pub fn css(&self) -> Vec<(&'static str, String)> {
        let css = |RGBColor(r, g, b)| format!("#{r:02x}{g:02x}{b:02x}");
        let inks = ["run", "explore", "reward", "ghost", "plain", "best"].into_iter().zip(self.inks);
        let backgrounds = [("paper", self.paper), ("floor", self.floor), ("fog", self.fog), ("wall", self.wall)];
        let ramps = [("heat", Self::heat as fn(f64) -> RGBColor), ("fault", Self::error_ramp)].map(|(name, ramp)| {
            let stops: Vec<_> = (0..=8).map(|stop| css(ramp(f64::from(stop) / 8.0))).collect();
            (name, format!("linear-gradient(to right, {})", stops.join(", ")))
        });
        let series = ["s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8"].into_iter().zip(self.series.map(hex));
        inks.chain(series).chain(backgrounds).map(|(name, colour)| (name, css(colour))).chain(ramps).collect()
    }
}
