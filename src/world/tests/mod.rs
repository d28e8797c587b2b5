mod contract;
mod maze;
mod published;
