//! Turns presses and releases into clicks, as the classic game does.

use super::recording::{Button, Mouse};

#[derive(Clone, Copy, PartialEq)]
pub enum Click {
    Left,
    Right,
    Chord,
}

#[derive(Default)]
pub struct Buttons {
    down: [bool; 3],
    has_shift: bool,
    /// Whether the button that is still down was part of a chord, so that its release does nothing.
    is_spent: bool,
}

impl Buttons {
    pub fn click(&mut self, mouse: Mouse) -> Option<Click> {
        let [left, right, _] = self.down;
        match mouse {
            Mouse::Move => None,
            Mouse::Flag => Some(Click::Right),
            Mouse::Change(button) if self.down[button as usize] => self.release(button),
            Mouse::Release(button) => self.release(button),
            Mouse::Press(button) | Mouse::Change(button) => {
                self.down[button as usize] = true;
                (button == Button::Right && !left).then_some(Click::Right)
            }
            Mouse::PressOther if left && !right => self.click(Mouse::Press(Button::Right)),
            Mouse::PressOther => self.click(Mouse::Press(Button::Left)),
            Mouse::ShiftPress => {
                self.has_shift = true;
                self.click(Mouse::Press(Button::Left))
            }
        }
    }

    fn release(&mut self, button: Button) -> Option<Click> {
        let [left, right, _] = self.down;
        self.down[button as usize] = false;
        if button == Button::Middle {
            return Some(Click::Chord);
        }
        let was_spent = std::mem::replace(&mut self.is_spent, left && right);
        if std::mem::take(&mut self.has_shift) || self.is_spent {
            return Some(Click::Chord);
        }
        (button == Button::Left && !was_spent).then_some(Click::Left)
    }
}
