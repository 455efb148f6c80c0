mod connecting;
mod opening;
mod sharing;
mod url;
