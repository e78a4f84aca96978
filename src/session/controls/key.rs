//! The keys of a keyboard, by where they are.

named_buttons! {
    /// A physical key, named for what a US keyboard prints on it, whatever the layout in use.
    /// Its number is its Linux event code, which for the main block is also its PC scan code.
    Key {
        A = 30, "a", "A";
        B = 48, "b", "B";
        C = 46, "c", "C";
        D = 32, "d", "D";
        E = 18, "e", "E";
        F = 33, "f", "F";
        G = 34, "g", "G";
        H = 35, "h", "H";
        I = 23, "i", "I";
        J = 36, "j", "J";
        K = 37, "k", "K";
        L = 38, "l", "L";
        M = 50, "m", "M";
        N = 49, "n", "N";
        O = 24, "o", "O";
        P = 25, "p", "P";
        Q = 16, "q", "Q";
        R = 19, "r", "R";
        S = 31, "s", "S";
        T = 20, "t", "T";
        U = 22, "u", "U";
        V = 47, "v", "V";
        W = 17, "w", "W";
        X = 45, "x", "X";
        Y = 21, "y", "Y";
        Z = 44, "z", "Z";
        Digit0 = 11, "0", "0";
        Digit1 = 2, "1", "1";
        Digit2 = 3, "2", "2";
        Digit3 = 4, "3", "3";
        Digit4 = 5, "4", "4";
        Digit5 = 6, "5", "5";
        Digit6 = 7, "6", "6";
        Digit7 = 8, "7", "7";
        Digit8 = 9, "8", "8";
        Digit9 = 10, "9", "9";
        Minus = 12, "minus", "-";
        Equal = 13, "equal", "=";
        LeftBracket = 26, "left-bracket", "[";
        RightBracket = 27, "right-bracket", "]";
        Semicolon = 39, "semicolon", ";";
        Apostrophe = 40, "apostrophe", "'";
        Grave = 41, "grave", "`";
        Backslash = 43, "backslash", "\\";
        Comma = 51, "comma", ",";
        Period = 52, "period", ".";
        Slash = 53, "slash", "/";
        IsoBackslash = 86, "iso-backslash", "<";
        Space = 57, "space", "Space";
        Enter = 28, "enter", "Enter";
        Escape = 1, "escape", "Esc";
        Tab = 15, "tab", "Tab";
        Backspace = 14, "backspace", "Backspace";
        Insert = 110, "insert", "Insert";
        Delete = 111, "delete", "Delete";
        Home = 102, "home", "Home";
        End = 107, "end", "End";
        PageUp = 104, "page-up", "Page Up";
        PageDown = 109, "page-down", "Page Down";
        Up = 103, "up", "Up";
        Down = 108, "down", "Down";
        Left = 105, "left", "Left";
        Right = 106, "right", "Right";
        LeftShift = 42, "left-shift", "Left Shift";
        RightShift = 54, "right-shift", "Right Shift";
        LeftControl = 29, "left-control", "Left Ctrl";
        RightControl = 97, "right-control", "Right Ctrl";
        LeftAlt = 56, "left-alt", "Left Alt";
        RightAlt = 100, "right-alt", "Right Alt";
        LeftSuper = 125, "left-super", "Left Super";
        RightSuper = 126, "right-super", "Right Super";
        CapsLock = 58, "caps-lock", "Caps Lock";
        Menu = 127, "menu", "Menu";
        F1 = 59, "f1", "F1";
        F2 = 60, "f2", "F2";
        F3 = 61, "f3", "F3";
        F4 = 62, "f4", "F4";
        F5 = 63, "f5", "F5";
        F6 = 64, "f6", "F6";
        F7 = 65, "f7", "F7";
        F8 = 66, "f8", "F8";
        F9 = 67, "f9", "F9";
        F10 = 68, "f10", "F10";
        F11 = 87, "f11", "F11";
        F12 = 88, "f12", "F12";
        Numpad0 = 82, "numpad-0", "Num 0";
        Numpad1 = 79, "numpad-1", "Num 1";
        Numpad2 = 80, "numpad-2", "Num 2";
        Numpad3 = 81, "numpad-3", "Num 3";
        Numpad4 = 75, "numpad-4", "Num 4";
        Numpad5 = 76, "numpad-5", "Num 5";
        Numpad6 = 77, "numpad-6", "Num 6";
        Numpad7 = 71, "numpad-7", "Num 7";
        Numpad8 = 72, "numpad-8", "Num 8";
        Numpad9 = 73, "numpad-9", "Num 9";
        NumpadPeriod = 83, "numpad-period", "Num .";
        NumpadSlash = 98, "numpad-slash", "Num /";
        NumpadStar = 55, "numpad-star", "Num *";
        NumpadMinus = 74, "numpad-minus", "Num -";
        NumpadPlus = 78, "numpad-plus", "Num +";
        NumpadEnter = 96, "numpad-enter", "Num Enter";
    }
}

impl Key {
    /// The comma counts, since French keyboards have it in the place of M.
    pub(crate) fn for_letter(letter: char) -> Option<Self> {
        let letter = Some(letter.to_ascii_uppercase()).filter(|&it| it.is_ascii_alphabetic() || it == ',')?;
        Self::ALL.iter().copied().find(|key| key.label().chars().eq([letter]))
    }

    #[cfg(any(target_os = "linux", windows, test))]
    pub(crate) fn from_code(code: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|&key| key as u32 == code)
    }
}
