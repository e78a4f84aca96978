//! The commands, in Windows' own shell and with its own paths.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::edits::{map, write_set};
use crate::support::{Finished, repo};
use crate::wine::{HOME, Wine, program, windows_path};

#[test]
#[ignore = "scripts/test-windows runs it"]
fn the_goldens_verify_and_maps_convert_to_the_same_bytes() {
    let wine = Wine::start();
    assert!(
        wine.beatlane(&["verify", &windows_path(&repo("tests/golden"))])
            .exits(0)
            .stdout
            .contains(" 0 failed")
    );
    let folders = ["beatmaps", "tests/fixtures"]
        .map(repo)
        .into_iter()
        .chain(std::env::var_os("BEATLANE_MAPS").map(PathBuf::from));
    let files = folders.flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
    let maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "osu" || it == "bms")).collect();
    let compare = |map: &PathBuf| {
        let here = wine.desktop.sandbox.run(&["convert".as_ref(), map.as_os_str()]);
        // A command must work with no display.
        let mut convert = wine.command(&[&program("beatlane.exe"), "convert", &windows_path(map)]);
        let there = Finished::from(convert.env_remove("DISPLAY").output().unwrap());
        assert!(
            (here.code, here.stdout) == (there.code, there.stdout),
            "{}: {:?} {}",
            map.display(),
            there.code,
            there.stderr
        );
    };
    std::thread::scope(|threads| {
        maps.chunks(maps.len().div_ceil(2))
            .for_each(|half| _ = threads.spawn(|| half.iter().for_each(compare)))
    });
    println!("{} maps convert to the same bytes", maps.len());
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn commands_print_pipe_take_wildcards_and_give_their_status_in_a_shell() {
    let wine = Wine::start();
    let sandbox = &wine.desktop.sandbox;
    for name in ["maps [1]/a [Easy].osu", "maps [1]/B.OSU"] {
        sandbox.write(name, map(""));
    }
    let lines = [
        &format!("@set PATH={};%PATH%", program("")),
        r#"@beatlane autoplay tutorial | beatlane judge tutorial --inputs - --record auto.blr"#,
        r#"@beatlane check --no-media "maps [1]\*.osu""#,
        r"@beatlane verify *.blr",
        r"@beatlane convert tutorial -o NUL",
        "@echo status %ERRORLEVEL%",
        r"@beatlane check nothing\*.osu",
        "@echo status %ERRORLEVEL%",
    ];
    sandbox.write("run.bat", lines.join("\r\n"));
    let Finished { stdout, stderr, .. } = wine.run(&["cmd", "/c", "run.bat"]);
    let mut rest = &*stdout;
    for words in ["all-perfect", "checked 2 maps", "1 passed", "status 0", "status 2"] {
        rest = &rest
            [rest.find(words).unwrap_or_else(|| panic!("no {words:?} in its place: {stdout}{stderr}"))..];
    }
    assert!(!sandbox.path("NUL").exists());
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn the_programs_have_their_resources_and_need_only_what_windows_has() {
    const OF_WINDOWS: &str = "advapi32 api-ms-win-core- api-ms-win-shcore- bcrypt bcryptprimitives combase comctl32 crypt32 gdi32 imm32 iphlpapi kernel32 \
        ktmw32 mmdevapi msvcrt ncrypt ntdll ole32 oleaut32 propsys rpcrt4 secur32 shell32 user32 userenv ws2_32 xinput1_4";
    let wine = Wine::start();
    for (name, subsystem) in [("beatlane.exe", "(Windows GUI)"), ("beatlane.com", "(Windows CUI)")] {
        let resources = wine.probe(&["resources", &program(name)]).stdout;
        assert_eq!(resources, concat!("icon 1, manifest 1, version ", env!("CARGO_PKG_VERSION")));
        let file = PathBuf::from(std::env::var_os("BEATLANE_WINDOWS").unwrap()).join(name);
        let headers =
            Finished::from(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(file).output().unwrap())
                .stdout;
        let mut libraries =
            headers.lines().filter_map(|line| Some(line.split_once("DLL Name: ")?.1.to_lowercase()));
        assert!(headers.contains(subsystem) && headers.contains("DLL Name: "));
        assert_eq!(
            libraries.find(|library| !OF_WINDOWS.split(' ').any(|known| library.starts_with(known))),
            None
        );
    }
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn the_released_data_folder_opens_whole_under_a_japanese_name_with_local_dates() {
    let wine = Wine::start();
    let sandbox = &wine.desktop.sandbox;
    for home in [HOME, "home"] {
        let _ = fs::remove_dir_all(sandbox.path(home));
        assert!(
            Command::new("cp")
                .arg("-r")
                .arg(repo("tests/fixtures/home-1"))
                .arg(sandbox.path(home))
                .status()
                .unwrap()
                .success()
        );
    }
    // All but the paths.
    let figures = |output: Finished| {
        let mut rows = output.json();
        for row in rows.as_array_mut().unwrap() {
            row.as_object_mut()
                .unwrap()
                .retain(|_, value| !value.as_str().is_some_and(|text| text.contains(['/', '\\'])));
        }
        rows
    };
    for command in ["list", "scores"] {
        let here = figures(sandbox.run(&[command, "--json"]));
        assert!(here.to_string().contains("Keepsake"));
        assert_eq!(figures(wine.beatlane(&[command, "--json"])), here);
    }
    // At any hour, these two have different dates.
    let [east, west] = ["Pacific/Kiritimati", "Pacific/Pago_Pago"].map(|zone| {
        let there = Finished::from(
            wine.command(&[&program("beatlane.exe"), "scores"]).env("TZ", zone).output().unwrap(),
        );
        let here = Finished::from(sandbox.command(&["scores"]).env("TZ", zone).output().unwrap());
        let dates = |text: &str| {
            Vec::from_iter(
                text.split_whitespace().filter(|word| word.matches('-').count() == 2).map(String::from),
            )
        };
        assert_eq!(dates(&there.stdout), dates(&here.stdout));
        there.stdout
    });
    assert_ne!(east, west);
    drop(wine.launch(&[], "Song select"));
    // Its settings name a sound device that is not here.
    assert_eq!(
        sandbox
            .read("stderr")
            .lines()
            .find(|line| line.starts_with("warning") && !line.contains("Headphones")),
        None
    );
}

#[test]
#[ignore = "scripts/test-windows runs it"]
fn a_folder_is_one_however_it_is_spelled_and_osu_is_found_by_the_registry() {
    let wine = Wine::start();
    let sandbox = &wine.desktop.sandbox;
    write_set(sandbox);
    for spelling in ["set", "SET", r"Set\map.osu"] {
        wine.beatlane(&["import", spelling]).exits(0);
    }
    assert_eq!(wine.beatlane(&["list", "draft", "--json"]).json().as_array().unwrap().len(), 1);
    assert_eq!(sandbox.read(&format!("{HOME}/shelf.json")).to_lowercase().matches("set\"").count(), 1);
    assert!(!wine.beatlane(&["list", "--json"]).stdout.contains("SET"));

    sandbox.write("my games/osu!/Songs/map.osu", "");
    let osu = windows_path(&sandbox.path("my games/osu!"));
    wine.set(
        r"HKCR\osustable.File.osz\shell\open\command",
        &["/ve", "/d", &format!(r#""{osu}\osu!.exe" "%1""#)],
    );
    assert!(wine.beatlane(&["doctor"]).stdout.contains(&format!(r"{osu}\Songs")));
}
