// What a step reports: contacts and sensors as they occur, and each row's result at the end.
#pragma once

#include "step/context.h"

// Empties one of the step's two trial logs, for a move that may not be kept.
MoveLog open_trial_log(Step *step, int which);

// Reports that a body ran into a shape, with the normal toward the body. If that shape is the body
// `other`, it gets the contact too. `other` may be NULL.
void report_contact_with(Step *step, const StepBody *body, int64_t id, const StepBody *other,
                         Vec normal);

// Reports one side of a contact. `row` is -1 for a body that is not listed.
void report_row_contact(Step *step, int32_t row, int64_t id, Vec normal);

// Reports the contacts of a trial, in which the bodies were among `nearby`.
void report_contacts(Step *step, const StepBody *body, const List *contacts, Neighbours nearby);

void report_sensed(Step *step, const StepBody *body, const List *sensed);

// Reports the sensors on a body's straight way to a place.
void report_sensors_on_way(Step *step, const StepBody *body, Neighbours nearby, const Body *place);

// Keeps a trial of a body's own move, up to the time `until`, before the body is placed: its
// velocity, flags, floor, contacts, sensors and path.
void keep_own_move(Step *step, StepBody *body, const Move *move, const MoveLog *log,
                   Neighbours nearby, double until);

// Stores every result, and moves the world's bodies if the output accepts them.
void commit_results(Step *step);
