mod contract;
mod maze;
mod published;
mod tables;
