#include "examples/support/running/terminal.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <string_view>

#ifdef _WIN32
#include <windows.h>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#endif

namespace sim {
namespace {

// The second screen, with no cursor and no line wrap; and back again.
constexpr std::string_view enter_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view click_codes =
    "\x1b[?1002h\x1b[?1006h";  // with the moves between press and release
constexpr std::string_view leave_codes = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr glm::ivec2 usual_size{80, 24};

// Signal handlers can reach only globals.
std::atomic<int> received_signal = 0;
std::atomic<bool> wants_clicks = false;

void on_stop(int signal) { received_signal = signal; }

void enter();
void leave();

#ifdef _WIN32

DWORD saved_input_mode = 0;
DWORD saved_output_mode = 0;
UINT saved_code_page = 0;

HANDLE input() { return GetStdHandle(STD_INPUT_HANDLE); }
HANDLE output() { return GetStdHandle(STD_OUTPUT_HANDLE); }

bool output_is_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(output(), &mode) &&
           SetConsoleMode(output(), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) &&
           SetConsoleMode(output(), mode);
}

glm::ivec2 window_size() {
    CONSOLE_SCREEN_BUFFER_INFO info{};
    if (!GetConsoleScreenBufferInfo(output(), &info)) return usual_size;
    return {info.srWindow.Right - info.srWindow.Left + 1, info.srWindow.Bottom - info.srWindow.Top + 1};
}

void send(std::string_view bytes) {
    DWORD written = 0;
    WriteFile(output(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
}

std::string receive() {
    std::string bytes;
    INPUT_RECORD record{};
    DWORD count = 0;
    while (GetNumberOfConsoleInputEvents(input(), &count) && count > 0 &&
           ReadConsoleInputA(input(), &record, 1, &count)) {
        const KEY_EVENT_RECORD& key = record.Event.KeyEvent;
        if (record.EventType == KEY_EVENT && key.bKeyDown) bytes += key.uChar.AsciiChar;
    }
    return bytes;
}

void set_raw_mode() {
    GetConsoleMode(input(), &saved_input_mode);
    GetConsoleMode(output(), &saved_output_mode);
    saved_code_page = GetConsoleOutputCP();
    SetConsoleMode(input(), ENABLE_PROCESSED_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT | ENABLE_EXTENDED_FLAGS);
    SetConsoleMode(output(), saved_output_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    SetConsoleOutputCP(CP_UTF8);
}

void restore_mode() {
    SetConsoleMode(input(), saved_input_mode);
    SetConsoleMode(output(), saved_output_mode);
    SetConsoleOutputCP(saved_code_page);
}

void catch_signals(bool on) {
    for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) std::signal(signal, on ? on_stop : SIG_DFL);
}

#else

termios saved_mode{};
std::atomic<bool> has_keyboard = false;

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

glm::ivec2 window_size() {
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return usual_size;
    return {size.ws_col, size.ws_row};
}

void send(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (written <= 0) return;
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

std::string receive() {
    pollfd waiting{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    if (!has_keyboard || poll(&waiting, 1, 0) <= 0) return "";
    std::array<char, 256> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    return {bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

void set_raw_mode() {
    has_keyboard = tcgetattr(STDIN_FILENO, &saved_mode) == 0;
    termios raw = saved_mode;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    if (has_keyboard) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void restore_mode() {
    if (has_keyboard) tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved_mode);
}

void handle(int signal, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    sigaction(signal, &action, nullptr);
}

/// Gives the terminal back and lets the signal do what it usually does. After Ctrl-Z, `fg` resumes here.
void on_suspend_or_crash(int signal) {
    leave();
    handle(signal, SIG_DFL);
    std::raise(signal);
    handle(signal, on_suspend_or_crash);
    enter();
}

void catch_signals(bool on) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) handle(signal, on ? on_stop : SIG_DFL);
    for (const int signal : {SIGTSTP, SIGQUIT, SIGABRT, SIGSEGV}) {
        handle(signal, on ? on_suspend_or_crash : SIG_DFL);
    }
}

#endif

void enter() {
    set_raw_mode();
    send(enter_codes);
    if (wants_clicks) send(click_codes);
}

void leave() {
    send(leave_codes);
    restore_mode();
}

}  // namespace

bool has_terminal() {
    const char* kind = std::getenv("TERM");
    return output_is_terminal() && (kind == nullptr || std::string_view(kind) != "dumb");
}

Terminal::Terminal(bool report_clicks) {
    wants_clicks = report_clicks;
    catch_signals(true);
    enter();
}

Terminal::~Terminal() {
    leave();
    catch_signals(false);
}

glm::ivec2 Terminal::size() { return window_size(); }

int Terminal::stop_signal() { return received_signal; }

void Terminal::show(std::span<const std::string> rows) {
    // One write, marked as one update and with nothing erased first, so that it does not flicker.
    std::string frame = "\x1b[?2026h";
    for (std::size_t i = 0; i < rows.size(); ++i) frame += "\x1b[" + std::to_string(i + 1) + "H" + rows[i];
    send(frame + "\x1b[?2026l");
}

std::vector<Press> Terminal::presses() {
    unread_ += receive();
    return take_presses(unread_);
}

}  // namespace sim
