// The paths of the NeTEx elements that the rules watch. Each starts at a frame, and `A|B` matches either name.
// They are where Entur's validator looks for each kind of object. The same element anywhere else is not seen.

export const LINE = 'ServiceFrame/lines/Line|FlexibleLine';
export const ROUTE = 'ServiceFrame/routes/Route';
export const PATTERN = 'ServiceFrame/journeyPatterns/JourneyPattern';
export const PATTERN_STOP = `${PATTERN}/pointsInSequence/StopPointInJourneyPattern`;
export const LINK = 'ServiceFrame/serviceLinks/ServiceLink';
export const ASSIGNMENT = 'ServiceFrame/stopAssignments/PassengerStopAssignment';
export const JOURNEY = 'TimetableFrame/vehicleJourneys/ServiceJourney';
export const PASSING_TIME = `${JOURNEY}/passingTimes/TimetabledPassingTime`;
export const DATED_JOURNEY = 'TimetableFrame/vehicleJourneys/DatedServiceJourney';
export const DEAD_RUN = 'TimetableFrame/vehicleJourneys/DeadRun';
export const INTERCHANGE = 'TimetableFrame/journeyInterchanges/ServiceJourneyInterchange';

// In a delivery that is read as a whole, an object counts at any depth, and under the name of any of its subtypes.

export const ANY_LINE = '//Line|FlexibleLine';
export const ANY_PATTERN = '//JourneyPattern|ServiceJourneyPattern|ServicePattern';
export const ANY_JOURNEY = '//ServiceJourney|TemplateServiceJourney|DatedServiceJourney|VehicleJourney|SpecialService';
export const ANY_DATED_JOURNEY = '//DatedServiceJourney|DatedVehicleJourney|NormalDatedVehicleJourney';
export const ANY_PERIOD = '//OperatingPeriod|UicOperatingPeriod';
