//! What the window needs on one system alone.

/// The default menu of macOS ends the process on Cmd+Q with no question about unsaved work. Without that menu, the key
/// reaches the editor's own Quit.
#[cfg(target_os = "macos")]
pub(super) fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| {
        builder.with_default_menu(false);
    }))
}

#[cfg(not(target_os = "macos"))]
pub(super) fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    None
}

/// Closes the console that Windows opens for a program that is started from the desktop.
///
/// Doline stays a console program, because a shell neither waits for any other kind nor gets its exit status. A user
/// who has asked for a log keeps the console.
pub(super) fn leave_console() {
    #[cfg(windows)]
    if !crate::logging::is_asked_for() {
        let _ = winsafe::FreeConsole();
    }
}

/// Goes back to the console of the shell that started the editor, if one did, so that an error can be printed.
pub(super) fn rejoin_console() {
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
}
