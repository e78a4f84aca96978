//! Changes a setting by steps, and puts its value into words.

use toml::Value;

use crate::base::diagnostic::Problem;
use crate::client::audio::Sound;
use crate::client::context::Context;
use crate::client::widgets::{capitalised, cycled, neighbour};
use crate::session::settings::{AUTOMATIC, Field, Kind, Names};

/// What can be chosen, each with the name that people see. Devices are not listed here.
fn installed(context: &Context, names: Names) -> Vec<(&str, &str)> {
    let (content, automatic) = (&context.content, (AUTOMATIC, "Automatic"));
    match names {
        Names::Avatars => content.avatars().iter().map(|each| (&*each.id, &*each.name)).collect(),
        Names::Skins => content.skins().iter().map(|each| (&*each.id, &*each.name)).collect(),
        Names::Environments => [automatic]
            .into_iter()
            .chain(content.environments().iter().map(|each| (&*each.id, &*each.name)))
            .collect(),
        Names::Devices => vec![automatic],
    }
}

/// The value one step up or down. Numbers stop at their ends, and lists go round.
pub(super) fn stepped(
    context: &Context,
    field: &Field,
    step: isize,
    devices: impl FnOnce() -> Vec<String>,
) -> Option<Value> {
    Some(match (field.kind, context.settings.get(field.key)?) {
        (Kind::Switch, Value::Boolean(is_on)) => (!is_on).into(),
        (Kind::Number { min, max, step: size, .. }, Value::Integer(number)) => {
            (number + size * step as i64).clamp(min, max).into()
        }
        (Kind::Preset { usual, .. }, Value::Integer(number)) => neighbour(usual, number, step)?.into(),
        (Kind::Choice(names), Value::String(name)) => (*cycled(names, &name.as_str(), step)).into(),
        (Kind::Name(names), Value::String(name)) => {
            let mut ids: Vec<String> =
                installed(context, names).into_iter().map(|(id, _)| id.into()).collect();
            if names == Names::Devices {
                ids.extend(devices());
            }
            cycled(&ids, &name, step).as_str().into()
        }
        _ => return None,
    })
}

/// The value of a number at this share of its slider.
pub(super) fn at_fraction(field: &Field, fraction: f32) -> Value {
    let Kind::Number { min, max, step, .. } = field.kind else { unreachable!("only numbers have sliders") };
    (min + step * (((max - min) / step) as f32 * fraction.clamp(0.0, 1.0)).round() as i64).into()
}

pub(super) fn set(context: &mut Context, field: &Field, value: Value) {
    if context.settings.get(field.key).as_ref() == Some(&value) {
        return;
    }
    match context.settings.set(field.key, value) {
        // That volume cannot be judged by the sound of a menu.
        Ok(()) if field.key == "audio.hits" => context.play_sound(Sound::HitSmall),
        Ok(()) => context.play_sound(Sound::MenuMove),
        Err(reason) => context.toasts.problem(&Problem::new(reason, "change the others first")),
    }
}

pub(super) fn in_words(context: &Context, field: &Field, value: &Value) -> String {
    match (field.kind, value) {
        (Kind::Preset { .. }, Value::Integer(0)) => "None".into(),
        (Kind::Number { unit: "%", .. }, number) => format!("{number}%"),
        (Kind::Number { unit, .. } | Kind::Preset { unit, .. }, number) => format!("{number} {unit}"),
        (Kind::Name(names), Value::String(id)) => installed(context, names)
            .into_iter()
            .find(|(each, _)| each == id)
            .map_or(id.as_str(), |(_, name)| name)
            .into(),
        _ => capitalised(value.as_str().unwrap_or_default()),
    }
}
