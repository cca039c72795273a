// The lists of what a move met: contacts and sensors.
#pragma once

#include "mover/mover.h"

// A body comes back to a surface only by bouncing, so a repeat is never further back than this.
enum { CONTACT_MEMORY = 512 };

// Lists a contact, unless it is among those from `first` on.
void log_contact_with(const MoveLog *log, size_t first, int64_t id, Vec normal);
INLINE void log_contact(const MoveLog *log, size_t first, const Contact *contact) {
    log_contact_with(log, first, contact_id(contact), contact_normal(contact));
}

// Lists the sensors that a body enters on a straight way, in order. If the two places are one, it
// lists those that the body is in.
void log_sensors(const MoveLog *log, const Query *query, const Body *from, const Body *to);

// Lists one sensor that a body starts in. Those from `first` on are kept in the order of their ids.
INLINE void log_sensor_at_start(const MoveLog *log, size_t first, int64_t id) {
    ListEntry *place = list_push(log->sensed, sizeof *place);
    if (!place) return;
    const ListEntry *start = (ListEntry *)log->sensed->items + first;
    for (; place > start && place[-1].id > id; place--) place[0] = place[-1];
    *place = (ListEntry){log->row, id, {0, 0}};
}

// Lists the sensors on a leg of a move, and its end if the log has a path.
void log_leg(const MoveLog *log, const Query *query, const Body *from, const Body *to);

// Of the sensors from `first` on, keeps only the first entry of each.
void drop_repeated_sensors(const MoveLog *log, size_t first);
